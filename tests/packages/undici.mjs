// undici: its own client, and its agents under the global fetch.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import undici, { Agent, errors, MockAgent, ProxyAgent, RetryAgent, setGlobalDispatcher } from "undici";

let calls = 0;
const server = createServer(async (request, response) => {
  const body = await text(request);
  if (request.url === "/flaky") response.writeHead(++calls < 3 ? 503 : 200).end(`call ${calls}`);
  else if (request.url === "/gzip") response.setHeader("content-encoding", "gzip").end(gzipSync("unpacked"));
  else if (request.url !== "/silent") response.setHeader("x-twice", ["1", "2"]).end(`${request.method} ${body}`);
});
server.on("connect", (request, near) => {
  console.log("tunnelling");
  const far = connect(request.url.split(":")[1], "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
  near.pipe(far).pipe(near);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

console.log(await (await undici.request(origin, { method: "PUT", body: "by request()" })).body.text());
console.log(await (await undici.fetch(origin, { method: "POST", body: "by its own fetch()" })).text());

const dispatcher = new Agent();
for (const body of ["text", new Blob(["a blob"])]) {
  const response = await fetch(origin, { method: "POST", body, dispatcher });
  console.log(await response.text(), response.headers.get("x-twice"));
}
console.log(await (await fetch(`${origin}/gzip`, { dispatcher })).text());

const { cause } = await fetch(`${origin}/silent`, { dispatcher: new Agent({ headersTimeout: 1 }) }).catch((it) => it);
console.log(cause.code, cause instanceof errors.HeadersTimeoutError);
await fetch(`${origin}/silent`, { dispatcher, signal: AbortSignal.timeout(20) }).catch(({ name }) => console.log(name));

const retrying = new RetryAgent(dispatcher, { minTimeout: 1 });
console.log(await (await fetch(`${origin}/flaky`, { dispatcher: retrying })).text());

const proxy = new ProxyAgent({ uri: origin, proxyTunnel: true });
console.log(await (await fetch(origin, { dispatcher: proxy })).text());
await proxy.close();

const mock = new MockAgent();
mock.disableNetConnect();
mock
  .get(origin)
  .intercept({ path: "/a?b", method: "POST", body: "expected" })
  .reply(201, { mocked: true }, { headers: { a: "b" } });
setGlobalDispatcher(mock);
const mocked = await fetch(`${origin}/a?b`, { method: "POST", body: "expected" });
console.log(mocked.status, mocked.headers.get("a"), await mocked.json());
await fetch(origin).catch((error) => console.log(error.message, error.cause.code));

server.closeAllConnections();
server.close();
