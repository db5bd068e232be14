// Asks the nginx of test_peers.py, at the origin given, for each kind of response.
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { ca, file, identity } from "./tls/support/peers.mjs";

const [origin, large] = [process.argv[2], file("large.txt")];
const { request } = await import(`node:${origin.split(":")[0]}`);

async function ask(path, options, body) {
  const sent = request(origin + path, { ca, ...identity("client"), ...options }).end(body);
  const [response] = await once(sent, "response");
  const bytes = await buffer(response);
  await new Promise(setImmediate);
  return { status: response.statusCode, headers: response.headers, bytes, isReused: sent.reusedSocket };
}

const whole = await ask("/large.txt");
console.log("whole", whole.status, whole.bytes.equals(large), whole.isReused);
const packed = await ask("/large.txt", { headers: { "accept-encoding": "gzip" } });
console.log("packed", packed.headers["transfer-encoding"], gunzipSync(packed.bytes).equals(large), packed.isReused);
const head = await ask("/large.txt", { method: "HEAD" });
console.log("head", Number(head.headers["content-length"]) === large.length, head.bytes.length);
console.log("unchanged", (await ask("/large.txt", { headers: { "if-none-match": whole.headers.etag } })).status);
console.log("range", `${(await ask("/large.txt", { headers: { range: "bytes=0-5" } })).bytes}`);
console.log("upload", `${(await ask("/about", { method: "POST" }, large)).bytes}`);
console.log("missing", (await ask("/missing")).status);
