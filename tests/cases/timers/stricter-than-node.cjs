// flags: --clock virtual
// Timers run by deadline and not by duration; a due timer that a microtask refreshes waits; a throw gets its checkpoint.
const start = Date.now();
const note = (name) => console.log(name, Date.now() - start);
setTimeout(note, 10, "a");
setTimeout(() => {
  setTimeout(note, 10, "c");
  setTimeout(note, 9, "b");
  while (Date.now() < start + 20);
}, 2);

setTimeout(() => queueMicrotask(() => refreshed.refresh()), 100);
const refreshed = setTimeout(note, 100, "refreshed");

process.on("uncaughtException", (error) => note(error.message));
setTimeout(() => {
  process.nextTick(note, "tick");
  throw new Error("thrown");
}, 300);
setTimeout(note, 300, "neighbour");
