// The clear functions ignore whatever is not theirs, and a due timer that is cleared never runs.
const immediate = setImmediate(() => console.log("immediate"));
for (const junk of [undefined, null, true, () => {}, [], Symbol(), 1n, {}, "__proto__"]) {
  clearTimeout(junk);
  clearInterval(junk);
}
clearTimeout(immediate);
clearImmediate(undefined);
setImmediate(() => {
  setTimeout(() => clearInterval(second), 1);
  const second = setTimeout(() => console.log("WRONG"), 1);
  setTimeout(() => queueMicrotask(() => clearTimeout(fourth)), 1);
  const fourth = setInterval(() => console.log("WRONG"), 1);
  setTimeout(() => console.log("last"), 1);
});
