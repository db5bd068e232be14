// flags: --clock virtual
// Requests complete in the order in which they began, before time moves, and in their caller's async context.
import { AsyncLocalStorage } from "node:async_hooks";
import crypto from "node:crypto";
import zlib from "node:zlib";

const storage = new AsyncLocalStorage();
const start = Date.now();
const report = () => console.log(storage.getStore(), Date.now() - start);

storage.run("timer", () => setTimeout(report, 1));
storage.run("pbkdf2", () => crypto.pbkdf2("p", "s", 30_000, 32, "sha256", report));
storage.run("scrypt", () => crypto.scrypt("p", "s", 32, { N: 1024 }, report));
storage.run("gzip", () => zlib.gzip(Buffer.alloc(1_000_000), report));
storage.run("hkdf", () => crypto.hkdf("sha256", "k", "s", "i", 32, report));
storage.run("digest", () => crypto.subtle.digest("SHA-256", new Uint8Array(1)).then(report));
storage.run("randomBytes", () => crypto.randomBytes(8, report));
storage.run("stream", () => zlib.createDeflate().end("a").resume().on("end", report));
console.log(process.getActiveResourcesInfo().sort().join(" "));
