// @sinonjs/fake-timers: an existing test that patches the globals and the timers modules, then restores them.
const FakeTimers = require("@sinonjs/fake-timers");
const assert = require("node:assert/strict");
const timersPromises = require("node:timers/promises");
const { promisify } = require("node:util");

(async () => {
  const realSetTimeout = setTimeout;
  const log = [];
  const clock = FakeTimers.install({
    now: Date.UTC(2030, 0, 1),
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance", "hrtime"],
  });
  let beats = 0;
  const heartbeat = setInterval(() => beats++, 3_600_000).unref();
  (async () => {
    for (const minutes of [1, 10, 100]) {
      await timersPromises.setTimeout(minutes * 60_000);
      log.push(new Date().toISOString());
    }
    await promisify(setTimeout)(1000);
    log.push(`performance.now ${performance.now()}, hrtime ${process.hrtime()}`);
  })();
  await clock.tickAsync("24:00:00");
  log.push({ beats, hasRef: heartbeat.hasRef(), pending: clock.countTimers() });
  clock.uninstall();

  assert.equal(setTimeout, realSetTimeout);
  for (const line of log) console.log(line);
  console.log(await timersPromises.setTimeout(5, "real timers are back"));
})();
