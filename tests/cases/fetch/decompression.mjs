import { createHash } from "node:crypto";
import { brotliCompressSync, createGzip, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { serve, show } from "./support/servers.mjs";

const TEXT = "the same words again ".repeat(20);
const gzipped = gzipSync(TEXT);
const ANSWERS = [
  ["gzip", gzipped],
  ["X-Gzip", gzipped],
  ["deflate", deflateSync(TEXT)],
  ["deflate", deflateRawSync(TEXT), "without its wrapper"],
  ["br", brotliCompressSync(TEXT)],
  ["gzip, br", brotliCompressSync(gzipped)],
  ["gzip", Buffer.concat([gzipped, gzipped]), "two members"],
  ["gzip", gzipped.subarray(0, -8), "without its checksum"],
  ["deflate", Buffer.concat([deflateSync(TEXT), Buffer.from("more")]), "with bytes after it"],
  ["gzip", Buffer.alloc(0), "empty"],
  ["gzip", Buffer.from(TEXT), "not compressed"],
  ["gzip, unknown", gzipped],
  ["gzip, gzip, gzip, gzip, gzip, gzip", gzipped],
];
const origin = await serve((request, response) => {
  const [coding, bytes] = ANSWERS[request.url.slice(1)];
  response.setHeader("content-encoding", coding).end(bytes);
});
for (const [index, [coding, bytes, remark = ""]] of ANSWERS.entries()) {
  await show(`${coding} ${remark}`, async () => {
    const body = Buffer.from(await (await fetch(`${origin}/${index}`)).arrayBuffer());
    return body.length > 0 && body.equals(bytes) ? "as it came" : body.toString().replaceAll(TEXT, "(text)");
  });
}

// Far more than any buffer on the way holds.
const large = Buffer.alloc(3_000_000, "0123456789");
const twice = await serve((_request, response) => {
  response.setHeader("content-encoding", "gzip, gzip").end(gzipSync(gzipSync(large, { level: 0 }), { level: 0 }));
});
const hash = createHash("sha1");
for await (const chunk of (await fetch(twice)).body) hash.update(chunk);
console.log("large:", hash.digest("hex") === createHash("sha1").update(large).digest("hex"));

const gzip = createGzip();
const live = await serve((_request, response) => gzip.pipe(response.setHeader("content-encoding", "gzip")));
gzip.write("first");
gzip.flush();
for await (const text of (await fetch(live)).textStream()) {
  console.log("as it comes:", text);
  if (text === "first") gzip.end("second");
}

const sha256 = createHash("sha256").update(TEXT).digest("base64");
await show(
  "integrity",
  async () => (await (await fetch(`${origin}/0`, { integrity: `sha256-${sha256}` })).text()) === TEXT,
);
await show("no integrity", () => fetch(`${origin}/6`, { integrity: `sha256-${sha256}` }));
