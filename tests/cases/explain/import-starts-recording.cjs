// flags: --clock virtual
// With no flag, timers from before the import are listed without a site, and later ones with theirs.
const before = setInterval(() => {}, 50);
const { pending } = require("tickloop:diagnostics");
setTimeout(() => {
  console.log(pending().map(({ kind, dueInMs, fired, site }) => `${kind} ${dueInMs} ${fired} ${site?.line}`));
  clearInterval(before);
}, 60);
setTimeout(() => {}, 70);
