// How many microtasks pass before what follows finally() runs.
let ticks = 0;
function tick() {
  if (++ticks < 10) queueMicrotask(tick);
}
queueMicrotask(tick);

const report = (label) => (value) => console.log(label, value, ticks);
class Subclass extends Promise {}

Promise.resolve("kept")
  .finally(() => "ignored")
  .then(report("fulfilled"));
Promise.reject("kept")
  .finally(() => {})
  .catch(report("rejected"));
Promise.resolve("lost")
  .finally(() => Promise.reject("replaced"))
  .catch(report("rejected"));
Promise.resolve("kept").finally(null).then(report("no callback"));
console.log(Subclass.resolve().finally(() => {}) instanceof Subclass, Promise.prototype.finally.length);
