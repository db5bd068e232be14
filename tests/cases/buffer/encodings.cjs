// Every encoding converts both ways, forgives what Node forgives, and never splits a character.
const { isAscii, isUtf8 } = require("node:buffer");
const { StringDecoder } = require("node:string_decoder");

const text = "\ufeffaé€😀\0~?>";
for (const encoding of ["utf8", "UTF-16LE", "latin1", "ascii", "hex", "base64", "base64url"]) {
  const encoded = Buffer.from(text).toString(encoding);
  console.log(encoding, JSON.stringify(encoded), Buffer.from(encoded, encoding), Buffer.byteLength(encoded, encoding));

  const decoder = new StringDecoder(encoding);
  const pieces = [...Buffer.from(text)].map((byte) => decoder.write(Uint8Array.of(byte)));
  console.log(decoder.encoding, pieces.join("") + decoder.end() === encoded);
}

console.log(Buffer.from("\ud800"), JSON.stringify(Buffer.from([0x61, 0xff, 0xe2, 0x82]).toString()));
console.log(Buffer.from("YW\nJj ZA=ignored", "base64"), Buffer.from("-_-", "base64"), Buffer.from("abcxdd", "hex"));
console.log(isUtf8(Buffer.from(text)), isUtf8(Uint8Array.of(0xc0, 0x80)), isAscii(Buffer.from(text)));

const room = Buffer.alloc(5, ".");
console.log(room.write("a€€"), room.toString(), room.write("ffff", 4, "hex"), room.write("ab", 0, 3, "utf16le"), room);
console.log(Buffer.from("abcdef").toString("utf8", 1, 3), Buffer.from("abcdef").subarray(4).toString("utf8", -1, 99));

const decoder = new StringDecoder();
console.log([decoder.write(Buffer.from([0xe2, 0x82])), decoder.end(), decoder.write(Buffer.from("again"))]);
