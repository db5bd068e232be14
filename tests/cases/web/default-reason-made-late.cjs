// The default reason is made when it is first read, and nothing but a descriptor shows that.
const { setTimeout: sleep } = require("node:timers/promises");
const { inspect } = require("node:util");

function cancel(controller) {
  controller.abort();
}

async function aborted() {
  const controller = new AbortController();
  const wait = sleep(1000, undefined, { signal: controller.signal });
  cancel(controller);
  controller.abort("too late");
  return { error: await wait.catch((error) => error), signal: controller.signal };
}

(async () => {
  let { error, signal } = await aborted();
  console.log(signal.aborted, Object.getOwnPropertyNames(error).sort().join(), Object.keys(error).join());
  console.log(error.cause === signal.reason, signal.reason === signal.reason, String(error.cause));
  console.log(/at cancel /.test(signal.reason.stack), Object.getOwnPropertyDescriptor(error, "cause").writable);

  ({ error } = await aborted());
  console.log(/\[cause\]: DOMException \[AbortError\]/.test(inspect(error)));

  ({ error } = await aborted());
  console.log(structuredClone(error).cause.name);

  ({ error, signal } = await aborted());
  console.log(Object.create(Object.freeze(error)).cause === signal.reason);

  ({ error } = await aborted());
  error.cause = "replaced";
  console.log(error.cause, Object.keys(error).join());
})();
