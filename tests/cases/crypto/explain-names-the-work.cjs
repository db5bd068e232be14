// flags: --explain
// The process also ends cleanly while other threads are inside OpenSSL and zlib.
const crypto = require("node:crypto");
const zlib = require("node:zlib");
for (let count = 0; count < 8; count++) crypto.pbkdf2("hunter2", "salt", 20_000, 32, "sha256", () => {});
zlib.createGzip().write("text");
process.exit(3);
