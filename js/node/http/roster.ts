// A server's connections, and the checks that enforce `headersTimeout` and `requestTimeout` on them.
//
// As in Node, the checks fall at each multiple of `connectionsCheckingInterval` since the server began to listen. But the
// timer is armed only while a request is arriving, so an idle server never wakes, and no virtual time passes for it.
import { now } from "../../core/loop/clock.ts";
import { clearBackgroundTimeout, setBackgroundTimeout } from "../../core/timers/background.ts";
import type { Timeout } from "../../core/timers/timeout.ts";
import type { HttpSocket } from "./classes.ts";
import { asDuration, type HttpServer } from "./server-settings.ts";

export interface Member {
  readonly socket: HttpSocket;
  /** When the request that is arriving began. The first begins with the connection. */
  readonly arrivingSince: number | undefined;
  readonly hasHead: boolean;
  /** It is before or between requests, and owes no response. */
  readonly isIdle: boolean;
  expire(): void;
}

const ROSTER = Symbol("roster");

export function rosterOf(server: HttpServer & { [ROSTER]?: Roster }): Roster {
  server[ROSTER] ??= new Roster(server);
  return server[ROSTER];
}

export class Roster {
  readonly members = new Set<Member>();
  readonly #server: HttpServer;
  #schedule: { start: number; interval: number } | undefined;
  #timer: Timeout | undefined;

  constructor(server: HttpServer) {
    this.#server = server;
  }

  startChecking(): void {
    this.stopChecking();
    this.#schedule = { start: now(), interval: Math.max(asDuration(this.#server.connectionsCheckingInterval), 1) };
    if (this.members.size > 0) this.expectCheck();
  }

  stopChecking(): void {
    this.#schedule = undefined;
    this.#disarm();
  }

  remove(member: Member): void {
    this.members.delete(member);
    if (this.members.size === 0) this.#disarm();
  }

  /** A request has begun to arrive. */
  expectCheck(): void {
    if (this.#timer !== undefined || this.#schedule === undefined) return;
    const { start, interval } = this.#schedule;
    this.#timer = setBackgroundTimeout(() => this.#check(), Math.ceil(interval - ((now() - start) % interval)));
  }

  #disarm(): void {
    if (this.#timer !== undefined) clearBackgroundTimeout(this.#timer);
    this.#timer = undefined;
  }

  #check(): void {
    this.#timer = undefined;
    const forHead = asDuration(this.#server.headersTimeout) || Infinity;
    const forAll = asDuration(this.#server.requestTimeout) || Infinity;
    // If they were set the wrong way round, Node swaps them.
    const headLimit = Math.min(forHead, forAll);
    const wholeLimit = forHead > forAll && forHead < Infinity ? forHead : forAll;

    const time = now();
    const late: Member[] = [];
    for (const member of this.members) {
      if (member.arrivingSince === undefined) continue;
      if (time - member.arrivingSince > (member.hasHead ? wholeLimit : headLimit)) late.push(member);
      else this.expectCheck();
    }
    for (const member of late) member.expire();
  }
}
