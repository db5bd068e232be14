// crypto.subtle: digests, HMAC, PBKDF2 and HKDF.
import { createHmac, createSecretKey, KeyObject } from "node:crypto";
import { inspect, types } from "node:util";

const { subtle } = crypto;
const bytes = (text) => new TextEncoder().encode(text);
async function show(promise) {
  try {
    const result = await promise;
    console.log(
      inspect(result instanceof ArrayBuffer ? Buffer.from(result).toString("hex") : result, {
        depth: 4,
        breakLength: 200,
        compact: true,
      }),
    );
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}

console.log("-- digest");
for (const name of ["SHA-1", "sha-256", { name: "SHA-384" }, "SHA-512", "MD5", "HMAC", {}])
  await show(subtle.digest(name, bytes("a")));
await show(subtle.digest("SHA-1", new ArrayBuffer(0)));
await show(subtle.digest("SHA-1", "a"));
await show(subtle.digest("SHA-1"));

console.log("-- HMAC");
const HMAC = { name: "hmac", hash: "sha-256" };
const key = await subtle.importKey("raw", bytes("key"), HMAC, true, ["verify", "sign", "sign"]);
await show(key);
console.log(key instanceof CryptoKey, types.isCryptoKey(key), types.isKeyObject(key), KeyObject.from(key).export());
const signature = await subtle.sign("HMAC", key, bytes("a"));
await show(signature);
console.log(createHmac("sha256", KeyObject.from(key)).update("a").digest("hex"));
for (const given of [signature, signature.slice(1), new ArrayBuffer(32)])
  await show(subtle.verify(HMAC, key, given, bytes("a")));
await show(subtle.exportKey("raw", structuredClone(key)));
const jwk = await subtle.exportKey("jwk", key);
await show(jwk);
const signer = await subtle.importKey("jwk", jwk, HMAC, false, ["sign"]);
await show(subtle.sign("HMAC", signer, bytes("a")));
await show(subtle.verify("HMAC", signer, signature, bytes("a")));
signer.usages.push("verify");
await show(subtle.verify("HMAC", signer, signature, bytes("a")));
await show(subtle.exportKey("raw", signer));
await show(subtle.exportKey("spki", key));
await show(subtle.sign("HMAC", {}, bytes("a")));
await show(createSecretKey("key").toCryptoKey(HMAC, false, ["sign"]));
await show(subtle.generateKey({ name: "HMAC", hash: "SHA-512" }, false, ["sign"]));
await show(subtle.generateKey({ ...HMAC, length: 64 }, true, ["sign"]));
await show(subtle.generateKey({ ...HMAC, length: 0 }, true, ["sign"]));
await show(subtle.generateKey(HMAC, true, ["encrypt"]));
await show(subtle.generateKey(HMAC, true, []));

console.log("-- bad imports");
await show(subtle.importKey("raw", bytes(""), HMAC, true, ["sign"]));
await show(subtle.importKey("raw", bytes("key"), { ...HMAC, length: 8 }, true, ["sign"]));
await show(subtle.importKey("raw", bytes("key"), "HMAC", true, ["sign"]));
await show(subtle.importKey("raw", bytes("key"), HMAC, true, []));
await show(subtle.importKey("raw", bytes("key"), HMAC, true, ["encrypt"]));
await show(subtle.importKey("raw", bytes("key"), HMAC, true, ["nonsense"]));
await show(subtle.importKey("raw", bytes("key"), HMAC, true, 1));
await show(subtle.importKey("nonsense", bytes("key"), HMAC, true, ["sign"]));
await show(subtle.importKey("pkcs8", bytes("key"), HMAC, true, ["sign"]));
await show(subtle.importKey("raw", "key", HMAC, true, ["sign"]));
for (const change of [
  { kty: "RSA" },
  { alg: "HS512" },
  { use: "enc" },
  { key_ops: ["verify"] },
  { ext: false },
  { k: undefined },
]) {
  await show(subtle.importKey("jwk", { ...jwk, ...change }, HMAC, true, ["sign"]));
}

console.log("-- derivation");
const PBKDF2 = { name: "PBKDF2", hash: "SHA-256", salt: bytes("salt"), iterations: 10 };
const HKDF = { name: "HKDF", hash: "SHA-1", salt: bytes("salt"), info: bytes("info") };
const password = await subtle.importKey("raw", bytes("password"), "PBKDF2", false, ["deriveBits", "deriveKey"]);
const material = await subtle.importKey("raw", bytes(""), "HKDF", false, ["deriveBits"]);
await show(password);
for (const length of [128, 0, 7, null]) {
  await show(subtle.deriveBits(PBKDF2, password, length));
  await show(subtle.deriveBits(HKDF, material, length));
}
await show(subtle.deriveBits({ ...PBKDF2, iterations: 0 }, password, 8));
await show(subtle.deriveBits({ ...PBKDF2, iterations: -1 }, password, 8));
await show(subtle.deriveBits({ ...PBKDF2, salt: undefined }, password, 8));
await show(subtle.deriveBits({ ...PBKDF2, salt: "salt" }, password, 8));
await show(subtle.deriveBits(HKDF, material, 8 * 6000));
await show(subtle.deriveBits(HKDF, password, 8));
await show(subtle.deriveBits(PBKDF2, key, 8));
await show(subtle.sign("HMAC", password, bytes("a")));
await show(subtle.exportKey("raw", await subtle.deriveKey(PBKDF2, password, HMAC, true, ["sign"])));
await show(subtle.deriveKey(HKDF, material, HMAC, true, ["sign"]));
await show(subtle.importKey("raw", bytes("p"), "PBKDF2", true, ["deriveBits"]));
await show(subtle.importKey("raw", bytes("p"), "PBKDF2", false, ["sign"]));
await show(subtle.importKey("jwk", jwk, "HKDF", false, ["deriveBits"]));
await show(subtle.exportKey("raw", password));
