// TextEncoder, TextDecoder, atob and btoa follow their standards, across chunks and on bad input.
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const bytes = new TextEncoder().encode("\ufeffa€😀\ud800");
const decoder = new TextDecoder();
console.log(
  bytes.join(),
  decoder.decode(bytes.buffer),
  new TextDecoder("utf8", { ignoreBOM: true }).decode(bytes).length,
);
console.log([...bytes].map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true })).join("|"));
console.log(decoder.decode(bytes.subarray(3, 6), { stream: true }), decoder.decode());
console.log(new TextEncoder().encodeInto("a€😀", new Uint8Array(6)));
for (const label of ["latin1", "UTF-16", "sjis", "nonsense"]) {
  attempt(() => `${new TextDecoder(label).encoding} ${new TextDecoder(label).decode(Uint8Array.of(0x88, 0x9f))}`);
}
attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.of(0xff)));
attempt(() => decoder.decode("text"));

for (const text of ["YWJj", " YW\nI= ", "YWI", "/w==", "Y", "YW=", "*"]) attempt(() => atob(text));
for (const text of ["", "ab", "ÿ\x80", "€", null]) attempt(() => btoa(text));
