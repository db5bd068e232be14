// flags: --clock virtual
// Atomics.wait() blocks for virtual time. The beats that an interval misses meanwhile become one.
const cell = new Int32Array(new SharedArrayBuffer(4));
const start = Date.now();
const log = (what) => console.log(what, Date.now() - start);

const interval = setInterval(log, 1000, "beat");
log(Atomics.wait(cell, 0, 1, 5000));
log(Atomics.wait(cell, 0, 0, -1));
log(Atomics.wait(cell, 0, 0, 3_600_000));
setTimeout(clearInterval, 1500, interval);
