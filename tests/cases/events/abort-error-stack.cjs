// An aborted wait's error points at the call to abort(), whatever the reason and however `stack` is read.
const { setTimeout: sleep } = require("node:timers/promises");
const { inspect } = require("node:util");

function giveUp(controller, reason) {
  controller.abort(reason);
}

function errorOfAbortedWait(reason) {
  const controller = new AbortController();
  const wait = sleep(1e6, 0, { signal: controller.signal });
  giveUp(controller, reason);
  return wait.catch((error) => error);
}

const readByKey = (error, key) => error[key];
const readers = [(error) => error.stack, (error) => readByKey(error, "stack"), inspect];

async function main() {
  const limit = Error.stackTraceLimit;
  for (const read of readers) {
    const error = await errorOfAbortedWait();
    console.log(Error.isError(error), read(error).split("\n")[0], read(error).includes("at giveUp"));
  }
  console.log((await errorOfAbortedWait("my reason")).stack.includes("at giveUp"));

  const renamed = await errorOfAbortedWait();
  renamed.stack = "replaced";
  console.log(renamed.stack, Object.keys(renamed));

  for (let count = 0; count < 2000; count++) await errorOfAbortedWait();
  console.log(Error.stackTraceLimit === limit, new Error().stack.includes("main"));
}
main();
