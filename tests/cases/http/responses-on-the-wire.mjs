// The exact bytes of a response, for each way of making one.
import http from "node:http";
import { exchange, withServer } from "./support/peers.mjs";

const GET = "GET / HTTP/1.1\r\nHost: h\r\n\r\n";
const LAST = "GET /last HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n";

async function show(name, respond, request = GET + LAST, options = {}) {
  const server = http.createServer(options, (req, res) => (req.url === "/last" ? res.end("last") : respond(res, req)));
  await withServer(server, async (address) => console.log(`${name}:`, await exchange(address, request)));
}

await show("text", (res) => res.end("héllo"));
await show("bytes", (res) => res.end(new Uint8Array([104, 105])));
await show("hex", (res) => res.end("6869", "hex"));
await show("empty", (res) => res.end());
await show("one tick's writes make one chunk", (res) => {
  res.write("a");
  res.write("");
  res.write(Buffer.from("b"));
  setImmediate(() => res.end("c"));
});
await show("write and end", (res) => res.write("a") && res.end("b"));
await show("corked", (res) => {
  res.cork();
  res.write("a");
  setImmediate(() => {
    res.write("b");
    res.uncork();
    res.end();
  });
});
await show("writeHead", (res) => res.writeHead(201, "Made", { A: 1, B: ["x", "y"] }).end("a"));
await show("a flat list", (res) => res.setHeader("A", "0").writeHead(299, ["A", "1", "A", "2"]).end());
await show("pairs", (res) => res.writeHead(200, [["Content-Length", 1]]).end("a"));
await show("appended", (res) =>
  res
    .setHeader("A", 1)
    .appendHeader("a", [2, 3])
    .setHeaders(new Map([["B", 4]]))
    .end(),
);
await show("unique", (res) => res.setHeader("A", [1, 2]).end(), GET + LAST, { uniqueHeaders: ["a"] });
await show("trailers", (res) => {
  res.setHeader("Trailer", "Sum");
  res.addTrailers({ Sum: "1", More: ["2", "3"] });
  res.end("a");
});
await show("204", (res) => res.writeHead(204).end("ignored"));
await show("304 with chunks", (res) => res.writeHead(304, { "Transfer-Encoding": "chunked" }).end());
await show("HEAD", (res) => res.end("ignored"), `HEAD / HTTP/1.1\r\nHost: h\r\n\r\n${LAST}`);
await show("1.0", (res) => res.end("a"), "GET / HTTP/1.0\r\n\r\n");
await show(
  "1.0 kept",
  (res) => res.setHeader("Content-Length", 1).end("a"),
  `GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n${LAST}`,
);
await show("no defaults", (res) => {
  for (const name of ["Date", "Connection", "Content-Length", "Transfer-Encoding"]) res.removeHeader(name);
  res.end("a");
});
await show("hints", (res) => {
  res.writeProcessing();
  res.writeEarlyHints({ link: ["</a.css>; rel=preload", "</b.js>"], "X-A": "1" });
  res.end();
});
await show(
  "out of order",
  (res, req) => setTimeout(() => res.end(req.url), req.url === "/1" ? 20 : 1),
  `${GET.replace("/", "/1")}${GET}${LAST}`,
);
const expecting = (value) => `POST / HTTP/1.1\r\nHost: h\r\nExpect: ${value}\r\nContent-Length: 1\r\n\r\na${LAST}`;
await show("continue", (res, req) => req.pipe(res), expecting("100-continue"));
await show("unknown expectation", () => {}, expecting("magic"));
await show("no host", () => {}, "GET / HTTP/1.1\r\n\r\n");
await show(
  "upgrade that nobody wants",
  (res) => res.end("a"),
  "GET / HTTP/1.1\r\nHost: h\r\nConnection: upgrade, close\r\nUpgrade: x\r\n\r\n",
);
await show("CONNECT that nobody wants", () => {}, "CONNECT h:1 HTTP/1.1\r\n\r\n");

const limited = Object.assign(
  http.createServer((_, res) => res.end()),
  { maxRequestsPerSocket: 2 },
);
limited.on("dropRequest", (req) => console.log("dropped", req.url));
await withServer(limited, async (address) => console.log(await exchange(address, GET + GET + LAST)));
