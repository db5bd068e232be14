// Awaits a number of one-second sleeps, on tickloop's virtual clock or under Bun's fake timers.
const total = Number(process.argv[2]);
const fakeTimers = process.versions.bun ? require("bun:test").jest.useFakeTimers() : undefined;
const start = Date.now();
let done = false;

(async () => {
  for (let slept = 0; slept < total; slept++) await new Promise((resolve) => setTimeout(resolve, 1000));
  if (Date.now() - start !== total * 1000) throw new Error("the clock is wrong");
  done = true;
})();

(async () => {
  while (fakeTimers && !done) await fakeTimers.advanceTimersToNextTimer();
})();
