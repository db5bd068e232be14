function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const bytes = Buffer.from("héllo");
attempt(() => [bytes.utf8Slice(0, 3), bytes.hexSlice(4), bytes.latin1Slice(1, 3)]);
attempt(() => bytes.utf8Slice(0, 7));
attempt(() => [bytes.utf8Write("€€€", 1), bytes]);
attempt(() => bytes.readUInt32BE(3));
attempt(() => bytes.writeInt8(128));
attempt(() => bytes.writeIntBE(2 ** 47, 0, 6));
attempt(() => Buffer.alloc(8).writeBigUInt64LE(2n ** 64n));
attempt(() => Buffer.alloc(2).readDoubleLE());
attempt(() => bytes.copy(Buffer.alloc(1), 0, 7));
attempt(() => Buffer.from("abcabc").lastIndexOf("c", 5, 4));

// Native code sees the memory as it is now.
const resizable = new ArrayBuffer(4, { maxByteLength: 16 });
const growing = Buffer.from(resizable);
resizable.resize(8);
attempt(() => growing.fill("a").toString());
resizable.resize(2);
attempt(() => [growing.toString(), growing.write("xyz")]);

const memory = new ArrayBuffer(8);
const detached = Buffer.from(memory);
attempt(() => detached.write("in use"));
memory.transfer();
attempt(() => [detached.length, detached.toString(), detached.write("x")]);
