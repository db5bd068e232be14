// Searches and fills give Node's results, with the encoding in any of its places.
const text = Buffer.from("abcb");
const wide = Buffer.from("abcd", "utf16le");
console.log(
  text.lastIndexOf("b", "utf8"),
  text.lastIndexOf("62", "hex"),
  text.indexOf("b", -1),
  text.indexOf(98 + 256),
);
console.log(
  wide.lastIndexOf("c", undefined, "utf16le"),
  wide.indexOf("d", 1, "utf16le"),
  wide.indexOf("\u6200", "ucs2"),
);
console.log(text.indexOf(""), text.lastIndexOf(""), text.includes(Buffer.alloc(0)), text.lastIndexOf("a", -9));
console.log(text.indexOf(new Uint8Array([99, 98])), text.indexOf("abcbc"), text.indexOf("a", -0.5));

const fills = [["c", undefined, -1], ["c", 0, -1], ["abc"], ["6162", "hex"], ["é", 1, "latin1"], ["zz", "hex"], [""]];
for (const args of [...fills, [257, 1, 3], [new Uint16Array([258])], ["a", 9], ["a", "nope"]]) {
  try {
    console.log(Buffer.alloc(5, 1).fill(...args));
  } catch (error) {
    console.log(error.code);
  }
}
