// The kinds of client that soak.ts runs. Each makes one request, and throws unless it ends as it should.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import tls from "node:tls";

export interface Ports {
  plain: number;
  secure: number;
}

export type Client = (id: number) => Promise<void>;

const host = "127.0.0.1";

function headFor(path: string): string {
  return `GET ${path} HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\n\r\n`;
}

async function checkAnswer(request: http.ClientRequest, id: number): Promise<void> {
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  assert.deepEqual([response.statusCode, (await text(response)).trim()], [200, `${id}`]);
}

export function clientsFor({ plain, secure }: Ports, ca: string): Record<string, Client> {
  const origin = `http://${host}:${plain}`;
  const secureOrigin = `https://${host}:${secure}`;
  const connect = (id: number) => (id % 2 === 0 ? net.connect(plain, host) : tls.connect(secure, host, { ca }));

  return {
    "kept alive": (id) => checkAnswer(http.get(`${origin}/echo/${id}`), id),
    "kept alive, TLS": (id) => checkAnswer(https.get(`${secureOrigin}/echo/${id}`, { ca }), id),
    "one use, TLS": (id) => checkAnswer(https.get(`${secureOrigin}/echo/${id}`, { ca, agent: false }), id),
    retried: (id) => checkAnswer(http.get(`${origin}/flaky/${id}`), id),
    file: (id) => checkAnswer(http.get(`${origin}/file/${id}`), id),
    child: (id) => checkAnswer(http.get(`${origin}/child/${id}`), id),

    async fetched(id) {
      assert.equal(await (await fetch(`${origin}/echo/${id}`)).text(), `${id}`);
    },

    async aborted(id) {
      const signal = AbortSignal.timeout(1 + (id % 200));
      await assert.rejects(fetch(`${origin}/silent/${id}`, { signal }), { name: "TimeoutError" });
    },

    async slow(id) {
      const socket = connect(id).setNoDelay(true);
      for (const piece of headFor(`/large/${id}`).match(/.{1,5}/gs) as string[]) {
        socket.write(piece);
        await sleep(5);
      }
      let tail = "";
      for await (const chunk of socket) {
        tail = (tail + chunk.toString("latin1")).slice(-100);
        await sleep(5);
      }
      assert.match(tail, new RegExp(` ${id}\r\n0\r\n\r\n$`));
    },

    /** In turn: in the head, while the upstream is silent, in the body, and in the TLS handshake. */
    async reset(id) {
      const stage = id % 4;
      const socket = net.connect(stage === 3 ? secure : plain, host);
      await once(socket, "connect");
      socket.write(["GET /echo", headFor(`/silent/${id}`), headFor(`/large/${id}`), "\x16\x03\x01"][stage]);
      await (stage === 2 ? once(socket, "readable") : sleep(5));
      await once(socket.resetAndDestroy(), "close");
    },
  };
}
