// flags: --clock virtual
// 100,000 callbacks throw, and each error is reported once.
let caught = 0;
process.on("uncaughtException", () => caught++);
const fail = () => {
  throw new Error("expected");
};
const schedulers = [setTimeout, setImmediate, process.nextTick, queueMicrotask];
for (let index = 0; index < 100_000; index++) schedulers[index % 4](fail);
process.on("exit", () => console.log(caught));
