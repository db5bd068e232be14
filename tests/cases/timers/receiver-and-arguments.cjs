// flags: --clock virtual
// `this` is the handle, extra arguments pass through, and the callback's own call and apply are not used.
function spy(label, handleOf) {
  function callback(...args) {
    console.log(label, this === handleOf(), args);
    clearInterval(this);
  }
  callback.call = callback.apply = () => console.log("WRONG");
  return callback;
}
const immediate = setImmediate(
  spy("immediate", () => immediate),
  1,
  undefined,
);
const timeout = setTimeout(
  spy("timeout", () => timeout),
  50,
  "a",
  "b",
  "c",
  "d",
  "e",
);
const interval = setInterval(
  spy("interval", () => interval),
  60,
);
