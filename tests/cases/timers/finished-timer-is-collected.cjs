// flags: --expose-gc
// A timer that has fired or been cleared can be collected, even after its id was taken.
function arm(clear) {
  const timer = setTimeout(() => {}, clear ? 5000 : 1);
  const id = +timer;
  if (clear) clearTimeout(id);
  return new WeakRef(timer);
}
const timers = Array.from({ length: 2000 }, (_, index) => arm(index % 2));
setTimeout(() => {
  gc();
  // The stack is scanned conservatively, so a few may stay.
  console.log(timers.filter((timer) => timer.deref()).length < 200);
}, 20);
