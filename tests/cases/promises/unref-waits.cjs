// flags: --clock virtual
// With `ref: false`, a wait ends only if something else holds the loop for long enough.
const { setImmediate, setInterval, setTimeout } = require("node:timers/promises");
setTimeout(10, "short", { ref: false }).then(console.log);
setTimeout(5000, "WRONG", { ref: false }).then(console.log);
setInterval(5000, "WRONG", { ref: false }).next().then(console.log);
setTimeout(60).then(() => setImmediate("WRONG", { ref: false }).then(console.log));
