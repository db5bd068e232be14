// flags: --clock virtual
// An interval's next beat queues behind a timeout of equal delay from its callback, and ahead of one from a reaction.
let beats = 0;
const interval = setInterval(() => {
  console.log("beat");
  if (++beats === 2) return clearInterval(interval);
  setTimeout(() => console.log("from the callback"), 20);
  queueMicrotask(() => setTimeout(() => console.log("from a reaction"), 20));
}, 20);
