// flags: --expose-gc
// util.aborted takes only a real signal, resolves with the event, and does not outlive its resource.
const { getEventListeners } = require("node:events");
const { setImmediate: nextTurn } = require("node:timers/promises");
const { aborted } = require("node:util");

async function main() {
  const controller = new AbortController();
  const { signal } = controller;
  const report = (error) => console.log(error.code, String(error));
  await aborted({ aborted: false }, {}).catch(report);
  await aborted(signal, "text").catch(report);

  let orphansHeard = 0;
  for (let count = 0; count < 100; count++) aborted(signal, {}).then(() => orphansHeard++);
  const kept = aborted(signal, controller);
  await nextTurn();
  gc();
  controller.abort();
  console.log((await kept).type, await aborted(signal, {}), getEventListeners(signal, "abort").length);
  // The collector scans the stack conservatively, so a few resources may stay.
  console.log(orphansHeard < 50);
}
main();
