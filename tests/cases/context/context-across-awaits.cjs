// Two requests interleave through every kind of wait, and each keeps its own store.
const { AsyncLocalStorage } = require("node:async_hooks");
const { setTimeout: sleep } = require("node:timers/promises");

const request = new AsyncLocalStorage();
async function* rows() {
  yield await sleep(2);
}
async function handle(delay) {
  const seen = [];
  const note = () => seen.push(request.getStore());
  await sleep(delay), note();
  await 0, note();
  await { then: (resolve) => setImmediate(resolve) }, note();
  await Promise.resolve().then(note);
  for await (const _row of rows()) note();
  try {
    await Promise.reject(new Error("refused"));
  } catch {
    note();
  }
  return seen.join("");
}
Promise.all([request.run("a", handle, 2), request.run("b", handle, 1)]).then((all) => {
  console.log(...all, request.getStore());
});
