// flags: --explain --clock virtual
// Every kind of timer, with every field, in order of age although slots are reused.
const { pending } = require("tickloop:diagnostics");
const { setTimeout: sleep } = require("node:timers/promises");
const { every } = require("tickloop:timers");

const first = setTimeout(() => {}, 1);
const idle = setTimeout(() => {}, 10);
clearTimeout(first);
const beat = setInterval(() => {}, 7);
sleep(100, 0, { ref: false });
AbortSignal.timeout(200).onabort = () => {};
globalThis.unheard = AbortSignal.timeout(300);
(async () => {
  for await (const _ of every(4, { ref: false }));
})();

setTimeout(() => {
  idle.refresh();
  beat.unref();
  setImmediate(() => {});
  for (const { site, unrefSite, packageSite, source, ...rest } of pending()) {
    console.log(JSON.stringify(rest), `${site.line}:${site.column}`, unrefSite?.line, packageSite, source);
  }
}, 15);
