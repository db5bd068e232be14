// Buffers are Uint8Arrays that print, join, search and refuse bad arguments as Node's do.
const bytes = Buffer.from("hello");
console.log(bytes, Buffer.alloc(0), Buffer.alloc(51), { nested: Object.assign(Buffer.of(1), { tag: "x" }) });
console.log(Buffer === require("node:buffer").Buffer, Buffer.name, JSON.stringify(bytes), Buffer.from(bytes.toJSON()));
console.log(Buffer.isBuffer(bytes.subarray(1)), Buffer.isBuffer(new Uint8Array(1)), bytes instanceof Uint8Array);
console.log(Buffer.concat([bytes, Uint8Array.of(33)]), Buffer.concat([bytes, bytes], 7), Buffer.concat([bytes], 6));
console.log(bytes.indexOf("l"), bytes.lastIndexOf(108), bytes.includes(Uint8Array.of(101)), bytes.indexOf("6f", "hex"));
console.log(bytes.equals(new Uint8Array(bytes)), bytes.compare(Buffer.from("help")), bytes.copy(new Uint8Array(2)));
console.log(Buffer.alloc(5, "-_8", "base64url"), Buffer.alloc(3).fill(Uint8Array.of(1, 2)));
console.log(Buffer.copyBytesFrom(Uint16Array.of(1, 2, 3), 1, 1));

const shared = Buffer.from(new ArrayBuffer(16), 4, 8);
shared.writeUInt32BE(0xdeadbeef);
shared.slice(4).writeInt16LE(-2);
console.log(shared, shared.readBigUInt64LE(), new Uint8Array(shared.buffer)[4]);

const mistakes = [
  () => Buffer.from(1),
  () => Buffer.from({}),
  () => Buffer.from(new ArrayBuffer(1), 2),
  () => Buffer.from("a", "klingon"),
  () => Buffer.alloc("1"),
  () => Buffer.concat([1]),
  () => Buffer.byteLength(1),
  () => bytes.write("a", 6),
];
for (const mistake of mistakes) {
  try {
    console.log(mistake());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
