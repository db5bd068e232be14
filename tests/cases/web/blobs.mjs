import { Blob as BufferBlob, File as BufferFile } from "node:buffer";

const bytes = Uint8Array.of(0x61, 0x62, 0x63);
const blob = new Blob([bytes.subarray(1), "é", new Blob([bytes.buffer]), 5], { type: "Text/Plain" });
bytes.fill(0);
(await blob.bytes()).fill(0);
console.log(blob, await blob.text(), BufferBlob === Blob, BufferFile === File, `${blob}`);

for (const range of [[], [1, -2], [-3], [5, 2], [1.5, 4.5], [Number.NaN, Infinity]]) {
  console.log(range, await blob.slice(...range).bytes());
}
console.log(blob.slice(0, 1, "A/B").type, new Blob([], { type: "é" }).type === "");
console.log(JSON.stringify(await new Blob(["\ufeffa\r\nb"], { endings: "native" }).text()));
console.log(await Array.fromAsync(blob.stream()), await Array.fromAsync(new Blob().stream()));

const reader = new Blob(["abc"]).stream().getReader({ mode: "byob" });
for (let turn = 0; turn < 3; turn++) console.log(await reader.read(new Uint8Array(2)));

const file = new File([blob], "notes.txt", { type: "a/b", lastModified: new Date(5) });
const [clone, again, plain] = structuredClone([file, file, blob]);
console.log(clone, clone === again, clone === file, await clone.text(), plain, file.slice(1));

const mistakes = [
  () => new Blob("text"),
  () => new Blob([], 1),
  () => new Blob([], { endings: "dos" }),
  () => new File([]),
  () => Blob.prototype.text.call({}),
];
for (const mistake of mistakes) {
  try {
    await mistake();
  } catch (error) {
    console.log(`${error.name} ${error.code}: ${error.message}`);
  }
}
