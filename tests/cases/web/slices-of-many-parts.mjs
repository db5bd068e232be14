// A slice holds the right bytes wherever it starts and ends among a blob's parts.
import assert from "node:assert/strict";

const parts = ["a", "", "bcd", "ef", "g", "hijk"];
const [blob, text] = [new Blob(parts), parts.join("")];
let count = 0;
for (let start = 0; start <= text.length; start++) {
  for (let end = 0; end <= text.length; end++, count++) {
    const slice = blob.slice(start, end);
    assert.equal(slice.size, text.slice(start, end).length);
    assert.equal(await slice.slice(1).text(), text.slice(start, end).slice(1));
  }
}
console.log(count);
