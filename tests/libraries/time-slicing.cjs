// React's scheduler: priorities, a delayed task, cancellation, and long work that yields to the event loop.
const S = require("scheduler");

const schedule = S.unstable_scheduleCallback;
schedule(S.unstable_IdlePriority, () => {
  console.log("idle");
  render();
});
schedule(S.unstable_NormalPriority, () => console.log("normal"));
schedule(S.unstable_ImmediatePriority, (late) => console.log("immediate, expired:", late));
S.unstable_cancelCallback(schedule(S.unstable_NormalPriority, () => console.log("cancelled")));
Promise.resolve().then(() => console.log("microtask"));
process.nextTick(() => console.log("nextTick"));

function render() {
  let slices = 0,
    timerRan = false;
  setTimeout(() => {
    timerRan = true;
  }, 1);
  schedule(S.unstable_LowPriority, function work() {
    while (!S.unstable_shouldYield());
    if (++slices < 4) return work;
    console.log({ slices, timerRan });
    schedule(S.unstable_NormalPriority, () => console.log("delayed"), { delay: 20 });
  });
}
