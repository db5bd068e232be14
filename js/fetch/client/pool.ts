// tickloop's own dispatcher: an HTTP/1.1 client with one request on a connection at a time, and no limit on connections.
import type { DispatchOptions, OwnHandler } from "../dispatcher.ts";
import { Connection, type Pool } from "./connection.ts";
import { Exchange } from "./exchange.ts";

/** By origin, with the one that was used last at the end. No list is empty. */
const idle = new Map<string, Connection[]>();

function open(exchange: Exchange): void {
  try {
    new Connection(pool, exchange.options.origin).open(exchange);
  } catch (refusal) {
    exchange.fail(refusal);
  }
}

const pool: Pool = {
  send(exchange) {
    const connection = idle.get(exchange.options.origin)?.at(-1);
    if (connection === undefined) {
      open(exchange);
    } else {
      pool.remove(connection);
      connection.reuse(exchange);
    }
  },

  add(connection) {
    const others = idle.get(connection.origin);
    if (others === undefined) idle.set(connection.origin, [connection]);
    else others.push(connection);
  },

  remove(connection) {
    const connections = idle.get(connection.origin) ?? [];
    const index = connections.lastIndexOf(connection);
    if (index >= 0) connections.splice(index, 1);
    if (connections.length === 0) idle.delete(connection.origin);
  },
};

/** Throws if the request cannot be written. */
export function dispatch(options: DispatchOptions, handler: OwnHandler): void {
  const exchange = new Exchange(options, handler);
  handler.onRequestStart(exchange);
  pool.send(exchange);
}
