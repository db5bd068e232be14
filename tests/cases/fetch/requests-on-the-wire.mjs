// The bytes that fetch sends for each kind of request.
import { Readable } from "node:stream";
import { serveRaw, show } from "./support/servers.mjs";

let received = "";
function isComplete() {
  const [head, ...rest] = received.split("\r\n\r\n");
  if (/chunked/.test(head)) return received.endsWith("\r\n0\r\n\r\n");
  return rest.length > 0 && rest.join("\r\n\r\n").length >= Number(/content-length: (\d+)/.exec(head)?.[1] ?? 0);
}
const origin = await serveRaw((text, socket) => {
  received += text;
  if (isComplete()) socket.write("HTTP/1.1 204 No Content\r\n\r\n");
});

function send(label, init, path = "/") {
  received = "";
  return show(label, async () => {
    await fetch(origin + path, init);
    return JSON.stringify(received.replace(/undici-\d+/g, "BOUNDARY"));
  });
}

const post = (body, more) => ({ method: "POST", body, duplex: "half", ...more });
const bytesOf = (text) => new TextEncoder().encode(text);
const form = new FormData();
form.append('a"b', "one\ntwo");
form.append("file", new File(["text"], "a.txt", { type: "text/plain" }));

await send("plain", undefined, "/a b/../é?q=é#fragment");
await send("empty query", undefined, "/a?#b?");
await send("own headers", { headers: { "X-One": "1", Accept: "a/b", Host: "other", "User-Agent": "me", Cookie: "é" } });
await send("head", { method: "head" });
await send("close", { headers: { connection: "close" } });
for (const method of ["POST", "PATCH", "DELETE"]) await send(`${method} of nothing`, { method });
await send("text", post("é"));
await send("empty text", post(""));
await send("bytes", post(new Uint16Array([0x6261, 0x6463]).subarray(1)));
await send("parameters", post(new URLSearchParams({ a: "b c" })));
await send("blob", post(new Blob(["a", "b"], { type: "x/y" })));
await send("form", post(form));
await send("stream", post(ReadableStream.from([bytesOf("ab"), bytesOf(""), bytesOf("c")])));
await send("empty stream", post(ReadableStream.from([])));
await send("stream with a length", post(ReadableStream.from([bytesOf("ab")]), { headers: { "content-length": "2" } }));
await send("stream of strings", post(ReadableStream.from(["é", "b"])));
await send("Node's stream", post(Readable.from(["ab", Buffer.from("c")])));
await send("range", { headers: { range: "bytes=0-1" } });
await send("conditional", { headers: { "if-none-match": "x" } });
await send("no-cache", { cache: "no-cache" });
await send("referrer", { referrer: "http://user:secret@example.test/page?q#f" });
await send("whole referrer", { referrer: "http://example.test/page?q#f", referrerPolicy: "unsafe-url" });

for (const name of ["Transfer-Encoding", "keep-alive", "upgrade", "expect", "content-length"]) {
  await send(name, post("a", { headers: { [name]: "x" } }));
}
await send("control character", { headers: { a: "\x01" } });
await send("line break", { headers: { a: "b\r\nc: d" } });
await send("too short", post("a", { headers: { "content-length": "2" } }));
await send("body of a GET", { body: "a" });
await send("stream without duplex", { method: "POST", body: new ReadableStream() });
