// Hashes and HMAC: results, encodings, copies, streams and mistakes.
import crypto, { createHash, createHmac, createSecretKey, getHashes, hash } from "node:crypto";
import { Readable, Transform } from "node:stream";
import { buffer } from "node:stream/consumers";

function show(use) {
  try {
    console.log(use());
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}

const NAMES = "md5 SHA1 sha-256 RSA-SHA256 sha384 sha512-256 sha3-256 blake2s256 ripemd160 sha256WithRSAEncryption";
for (const name of NAMES.split(" "))
  console.log(name, hash(name, "é"), createHmac(name, "k").update("é").digest("base64"));
console.log(["sha256", "md5", "RSA-SHA256", "shake128"].map((name) => getHashes().includes(name)));
console.log(
  getHashes().filter(
    (name) => createHash(name, name.includes("shake") ? { outputLength: 8 } : {}).digest().length === 0,
  ),
);

console.log("-- inputs and encodings");
for (const encoding of ["hex", "base64", "base64url", "latin1", "buffer", "nonsense", undefined]) {
  show(() => JSON.stringify(createHash("md5").update("6162", encoding).digest(encoding)));
}
show(() =>
  createHash("md5")
    .update("\ud800")
    .update(new Uint16Array([1, 2]))
    .update(new DataView(new ArrayBuffer(1)))
    .digest(),
);
show(() => createHash("md5").update("abc", "hex").digest("hex"));
show(() => createHash("md5").update(new ArrayBuffer(1)));
show(() => createHash("md5").update());
show(() => createHash("nonsense"));
show(() => createHash());

console.log("-- finishing and copying");
const first = createHash("sha1").update("a");
console.log(first.copy().update("b").digest("hex"), first.digest("hex"));
show(() => first.digest());
show(() => first.update("a"));
show(() => first.copy());

console.log("-- lengths");
show(() => createHash("shake128", { outputLength: 5 }).update("a").copy({ outputLength: 7 }).digest("hex"));
show(() => createHash("shake256", { outputLength: 0 }).digest());
show(() => createHash("sha256", { outputLength: 32 }).digest().length);
show(() => createHash("sha256", { outputLength: 5 }));
show(() => createHash("sha256", { outputLength: -1 }));

console.log("-- one call");
show(() => hash("md5", Buffer.from("a"), "buffer"));
show(() => hash("md5", "a", "base64"));
show(() => hash("shake128", "a", { outputLength: 4, outputEncoding: "base64url" }));
show(() => hash("md5", "a", { outputLength: 4 }));
show(() => hash("md5", "a", "nonsense"));
show(() => hash("md5", "a", 1));
show(() => hash("md5", 1));
show(() => hash("nonsense", "a"));

console.log("-- HMAC");
for (const key of [
  "",
  "k".repeat(200),
  new ArrayBuffer(2),
  new Uint32Array(1),
  createSecretKey("6b", "hex"),
  1,
  null,
]) {
  show(() => createHmac("md5", key).update("a").digest("hex"));
}
show(() => createHmac("md5", "6b", { encoding: "hex" }).update("a").digest("hex"));
show(() => createHmac("nonsense", "k"));
show(() => createHmac(1, "k"));
const mac = createHmac("md5", "k");
console.log(mac.digest().length, mac.digest(), JSON.stringify(mac.digest("hex")));
show(() => mac.update("a"));

console.log("-- as streams");
console.log(
  createHash("md5") instanceof Transform,
  createHash("md5") instanceof crypto.Hash,
  mac instanceof crypto.Hmac,
);
console.log(await buffer(Readable.from(["a", "b"]).pipe(createHash("md5"))));
console.log(await buffer(Readable.from(["a", "b"]).pipe(createHmac("md5", "k"))));
const ended = createHash("md5").setEncoding("hex");
ended.end("6162", "hex");
console.log(ended.read(), ended.digest("hex"));
const listened = createHash("md5", { encoding: "base64" }).on("data", console.log);
listened.end("ab");
