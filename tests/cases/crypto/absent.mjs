// What is left out says so, by rejecting where Node's gives a promise.
import { createHash, getCiphers, getCurves } from "node:crypto";
import { brotliCompressSync } from "node:zlib";

const uses = [
  () => crypto.subtle.encrypt("AES-GCM", {}, new Uint8Array(1)),
  () => crypto.subtle.generateKey({ name: "Ed25519" }, true, ["sign"]),
  () => crypto.subtle.importKey("raw", new Uint8Array(16), "AES-CBC", true, ["encrypt"]),
  async () => brotliCompressSync("a", { dictionary: Buffer.from("a") }),
  // Node hashes with what comes before the zero.
  async () => createHash("sha256\0-and-more"),
];
for (const use of uses) await use().catch((error) => console.log(error.code, error.message));
console.log(getCiphers(), getCurves());
