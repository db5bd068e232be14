// pbkdf2, scrypt, hkdf and secret keys.
import crypto, { createSecretKey, hkdfSync, KeyObject, pbkdf2, pbkdf2Sync, scrypt, scryptSync } from "node:crypto";
import { isDeepStrictEqual, promisify, types } from "node:util";

function show(use) {
  try {
    console.log(use());
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}

console.log("-- pbkdf2");
console.log(
  pbkdf2Sync("pässword", "salt", 100, 40, "sha256"),
  await promisify(pbkdf2)("", new ArrayBuffer(0), 2, 8, "SHA1"),
);
show(() => pbkdf2Sync("p", "s", 1, 0, "md5"));
for (const args of [
  [1, "s", 1, 1, "md5"],
  ["p", null, 1, 1, "md5"],
  ["p", "s", 0, 1, "md5"],
  ["p", "s", 1, -1, "md5"],
  ["p", "s", 1, 1],
  ["p", "s", 1, 1, "x"],
]) {
  show(() => pbkdf2Sync(...args));
}
show(() => pbkdf2("p", "s", 1, 1, () => {}));
show(() => pbkdf2("p", "s", 1, 1, "x", () => {}));
show(() => pbkdf2("p", "s", 1, 1, "md5"));
const password = Buffer.from("kept");
const derived = promisify(pbkdf2)(password, "s", 1, 8, "md5");
password.fill(0);
console.log((await derived).equals(pbkdf2Sync("kept", "s", 1, 8, "md5")));

console.log("-- scrypt");
console.log(
  scryptSync("p", "s", 16),
  await promisify(scrypt)("", "", 8, { cost: 16, blockSize: 1, parallelization: 2 }),
);
show(() => scryptSync("p", "s", 0));
for (const options of [
  { N: 16, r: 0 },
  { N: 3 },
  { N: 2 ** 20 },
  { maxmem: 1 },
  { N: 2, cost: 2 },
  { p: -1 },
  { maxmem: "1" },
]) {
  show(() => scryptSync("p", "s", 4, options));
}
show(() => scrypt("p", "s", 4, { N: 2 ** 20 }, () => {}));
show(() => scrypt("p", "s", 4));

console.log("-- hkdf");
console.log(
  hkdfSync("sha256", "key", "salt", "info", 12),
  await promisify(crypto.hkdf)("sha1", createSecretKey("k"), "", "", 4),
);
for (const args of [
  ["md5", "", "", "", 4],
  ["md5", "k", "", "", 0],
  ["md5", "k", "", "", 4081],
  ["x", "k", "", "", 1],
  ["md5", 1, "", "", 1],
  ["md5", "k", 1, "", 1],
  ["md5", "k", "", "i".repeat(1025), 1],
  ["md5", "k", "", "", -1],
]) {
  show(() => hkdfSync(...args));
}

console.log("-- keys");
const key = createSecretKey("secret", "utf8");
console.log(
  key.type,
  key.symmetricKeySize,
  key.asymmetricKeyType,
  key.export(),
  key.export({ format: "jwk" }),
  `${key}`,
);
key.export().fill(0);
console.log(key instanceof KeyObject, types.isKeyObject(key), types.isKeyObject({}), types.isCryptoKey(key));
console.log(
  key.equals(createSecretKey("secret")),
  key.equals(createSecretKey("other")),
  structuredClone(key).equals(key),
);
console.log(isDeepStrictEqual(key, createSecretKey("secret")), isDeepStrictEqual(key, createSecretKey("other!")));
show(() => key.equals(1));
show(() => key.export({ format: "pem" }));
show(() => createSecretKey(1));
show(() => createSecretKey(key));
show(() => new KeyObject("secret", {}));
show(() => KeyObject.from(key));
console.log(crypto.generateKeySync("hmac", { length: 123 }).symmetricKeySize);
console.log((await promisify(crypto.generateKey)("aes", { length: 192 })).symmetricKeySize);
for (const args of [["aes", { length: 1 }], ["hmac", { length: 7 }], ["x", {}], ["hmac"]])
  show(() => crypto.generateKeySync(...args));
