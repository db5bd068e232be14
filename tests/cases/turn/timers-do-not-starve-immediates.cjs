// A timer that is always due again still leaves immediates their turn.
let runs = 0;
const interval = setInterval(() => {
  if (++runs === 1) setImmediate(() => clearInterval(interval));
  const until = performance.now() + 3;
  while (performance.now() < until);
}, 1);
process.on("exit", () => console.log(runs));
