// Whatever could break a line or mislead a peer is refused when it is set, with Node's code and words.
import http from "node:http";

const response = () => new http.ServerResponse({ method: "GET", httpVersionMajor: 1, httpVersionMinor: 1 });
const agent = { addRequest() {} };
const request = (options) => http.request({ agent, ...options });
const strict = () => Object.assign(response(), { strictContentLength: true }).setHeader("Content-Length", 2);

for (const attempt of [
  () => response().setHeader("A\r\nB", "1"),
  () => response().setHeader("", "1"),
  () => response().setHeader("A", "1\r\nB: 2"),
  () => response().setHeader("A", ["1", "2\n"]),
  () => response().setHeader("A", "\u0100"),
  () => response().setHeader("A"),
  () => response().appendHeader("A", "\0"),
  () => response().setHeaders({}),
  () => response().getHeader(1),
  () => response().addTrailers({ A: "\n" }),
  () => response().addTrailers({ "A B": "" }),
  () => response().writeHead(200, "OK\r\nA: 1"),
  () => response().writeHead(200, { A: "\r" }),
  () => response().writeHead(200, ["A"]),
  () => response().writeHead(99),
  () => response().writeHead(200).writeHead(200),
  () => response().writeHead(200).setHeader("A", 1),
  () => response().writeHead(200).removeHeader("A"),
  () => response().writeHead(200, { Trailer: "A", "Content-Length": 1 }),
  () => response().writeEarlyHints({ link: "no brackets" }),
  () => response().writeEarlyHints({ link: "</a>", A: "\n" }),
  () => response().writeInformation(101),
  () => response().write(1),
  () => response().write(null),
  () => response().end({}),
  () => strict().write("abc"),
  () => strict().end("a"),
  () => strict().end(),
  () => new http.OutgoingMessage().write("a"),
  () => request({ path: "/a\r\nB: 1" }),
  () => request({ path: "/a b" }),
  () => (request().path = "/\n"),
  () => request({ method: "GET /\r\n" }),
  () => request({ method: 1 }),
  () => request({ host: "a\r\nB: 1" }),
  () => request({ hostname: 1 }),
  () => request({ headers: { A: "\n" } }),
  () => request({ headers: ["A", "\n"] }),
  () => request({ timeout: -1 }),
  () => request({ timeout: "1" }),
  () => request({ maxHeaderSize: -1 }),
  () => request({ httpValidation: "loose" }),
  () => request({ httpValidation: "relaxed", headers: { A: "\n" } }),
  () => request({ agent: true }),
  () => http.request("https://example.test"),
  () => http.request("/no-origin"),
  () => http.createServer("options"),
  () => http.createServer({ headersTimeout: 2, requestTimeout: 1 }),
  () => http.createServer({ keepAliveTimeout: -1 }),
  () => http.createServer({ requireHostHeader: 1 }),
  () => new http.Agent({ scheduling: "random" }),
  () => new http.Agent({ maxTotalSockets: 0 }),
]) {
  try {
    attempt();
    console.log("accepted", String(attempt));
  } catch (error) {
    console.log(error.name, error.code, JSON.stringify(error.message));
  }
}
