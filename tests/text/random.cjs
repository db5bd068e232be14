// Seeded random choices, and a call with its outcome as one line.
let state = 1;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % limit;
}
const pick = (items) => items[below(items.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, make);
const textOf = (pieces, most) => several(most, () => pick(pieces)).join("");

function call(owner, name, ...args) {
  const shown = `${name} ${JSON.stringify(args)}`;
  try {
    return `${shown} ${JSON.stringify(owner[name](...args))}`;
  } catch (error) {
    return `${shown} ${error.name} ${error.code ? `${error.code} ${error.message}` : ""}`;
  }
}

module.exports = { below, call, pick, several, textOf };
