// What fetch and the body reject with, and the causes that they give.
import { once } from "node:events";
import net from "node:net";
import { serveRaw, show } from "./support/servers.mjs";

const OK = "HTTP/1.1 200 OK\r\n";
const ANSWERS = {
  nothing: "",
  "half a head": `${OK}content-le`,
  "long head": `${OK}a: ${"b".repeat(17_000)}\r\n\r\n`,
  "short body": `${OK}content-length: 5\r\n\r\nab`,
  "short last body": `${OK}connection: close\r\ncontent-length: 5\r\n\r\nab`,
  "no last chunk": `${OK}transfer-encoding: chunked\r\n\r\n2\r\nab\r\n`,
  "no length": `${OK}\r\nup to the end`,
  "early hints": `HTTP/1.1 103 Early Hints\r\nlink: </a>\r\n\r\n${OK}content-length: 2\r\n\r\nab`,
  "unasked 100": `HTTP/1.1 100 Continue\r\n\r\n${OK}content-length: 2\r\n\r\nab`,
  "unasked upgrade": "HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n",
  "two answers": `${OK}content-length: 2\r\n\r\nab${OK}content-length: 2\r\n\r\ncd`,
  "proxy login": "HTTP/1.1 407 Login\r\ncontent-length: 0\r\n\r\n",
  "odd status": "HTTP/1.1 999 Café\r\ncontent-length: 0\r\n\r\n",
};
const origin = await serveRaw((text, socket) => socket.end(ANSWERS[decodeURI(text.split(" ")[1].slice(1))]));
for (const name of Object.keys(ANSWERS)) {
  await show(name, async () => {
    const response = await fetch(`${origin}/${name}`);
    return `${response.status} ${response.statusText} ${await response.text()}`;
  });
}

// The wording of these is llhttp's, which varies with its version.
const MALFORMED = [
  "SSH-2.0\r\n",
  `${OK}content-length: 1\r\ncontent-length: 2\r\n\r\nab`,
  `${OK}content-length: 1\r\ntransfer-encoding: chunked\r\n\r\n0\r\n\r\n`,
  `${OK}a : b\r\n\r\n`,
  `${OK}a: b\nc: d\r\n\r\n`,
];
for (const answer of MALFORMED) {
  const server = await serveRaw((_text, socket) => socket.end(answer));
  await show("malformed", () => fetch(server).catch((error) => error.message));
}

const closed = net.createServer().listen(0, "127.0.0.1");
await once(closed, "listening");
const { port } = closed.address();
await once(closed.close(), "close");
await show("refused", () => fetch(`http://127.0.0.1:${port}`));

const resetting = await serveRaw((_text, socket) => socket.resetAndDestroy());
await show("reset", () => fetch(resetting));

const silent = await serveRaw(() => {});
const failing = new ReadableStream({ pull: (controller) => controller.error(new RangeError("no more")) });
await show("request's body fails", () => fetch(silent, { method: "POST", body: failing, duplex: "half" }));

const dispatcher = { dispatch: () => console.log("it was not refused") };
for (const url of ["/relative", "http://a:b@a.test/", "ftp://a.test/", "file:///", "about:blank", "data:x"]) {
  await show(url, () => fetch(url, { dispatcher }));
}
await show("no argument", () => fetch());
await show("blocked port", () => fetch("http://a.test:25/", { dispatcher }));
await show("data", async () => {
  const response = await fetch("data:text/plain;charset=utf-8;base64,w6k=#x");
  return [response.url, response.type, response.headers.get("content-type"), await response.text()].join(" ");
});
