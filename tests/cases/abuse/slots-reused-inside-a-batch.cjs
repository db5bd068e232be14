// flags: --clock virtual
// A new timer that takes the slot of a due one waits its own delay, in the current batch and in those still to come.
const start = Date.now();
const times = new Map();
const count = () => times.set(Date.now() - start, (times.get(Date.now() - start) ?? 0) + 1);
setTimeout(() => {
  for (const victim of victims) {
    clearTimeout(victim);
    setTimeout(count, 5);
  }
}, 10);
const victims = Array.from({ length: 3000 }, () => setTimeout(() => console.log("WRONG"), 10));
setTimeout(count, 10);
process.on("exit", () => console.log([...times].join(" ")));
