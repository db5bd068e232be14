// What each kind of mock does, and refuses, as on Node 26.
import { mock } from "node:test";
import promises from "node:timers/promises";

const { log } = console;
function attempt(action) {
  try {
    log(action());
  } catch (error) {
    log(error.name, error.code, error.message);
  }
}

const add = mock.fn(
  function sum(a, b) {
    return a + b;
  },
  () => "mocked",
  { times: 2 },
);
add.mock.mockImplementationOnce(() => "once", 1);
log(add.name, add.length, add(1, 2), add(1, 2), add(1, 2), add.mock.callCount(), add.mock.calls[2].arguments);
attempt(() => add.mock.mockImplementationOnce(() => {}, 0));
attempt(() => mock.fn({ times: 0 }));

class Counter {
  #count = 1;
  get count() {
    return this.#count;
  }
  set count(value) {
    this.#count = value;
  }
  fail() {
    throw new RangeError("failed");
  }
}
const counter = new Counter();
const Mocked = mock.fn(Counter);
log(new Mocked() instanceof Counter, Mocked.mock.calls[0].target, Mocked.mock.calls[0].this);
mock.method(counter, "fail");
attempt(() => counter.fail());
log(counter.fail.mock.calls[0].error.message, counter.fail.mock.calls[0].this === counter);
const getter = mock.getter(counter, "count", () => 42);
const setter = mock.setter(counter, "count");
counter.count = 7;
log(counter.count, getter.mock.callCount(), setter.mock.calls[0].arguments);
attempt(() => mock.method({}, "absent"));
attempt(() => mock.method(counter, "count", { getter: true, setter: true }));

const settings = { level: 1 };
const level = mock.property(settings, "level", 2);
level.mock.mockImplementationOnce(9, 2);
log(settings.level, ++settings.level, settings.level);
log(level.mock.accesses.map(({ type, value }) => `${type} ${value}`));
attempt(() => mock.property({}, "absent"));
level.mock.restore();
log(settings);

const { timers } = mock;
attempt(() => timers.tick());
attempt(() => timers.enable({ apis: ["queueMicrotask"] }));
timers.enable({ now: 1000 });
attempt(() => timers.enable());
attempt(() => timers.tick(-1));
const at = (name) => () => log(name, Date.now());
setTimeout(() => setImmediate(at("nested immediate")), 10);
setTimeout(at("zero"), 0);
setTimeout(at("cleared"), 1).close();
setImmediate(at("immediate"));
const interval = setInterval(at("beat"), 40);
timers.tick(0);
timers.tick(100);
clearInterval(interval);
setTimeout(at("overdue"), 5);
timers.setTime(5000);
setTimeout(at("last"), 500);
log(new Date().getUTCSeconds() * 1000, new Date(3).getTime(), Date.isMock);
timers.runAll();

const signal = AbortSignal.timeout(10);
const waits = [promises.setTimeout(5, "slept"), promises.scheduler.wait(5), promises.setTimeout(50, 0, { signal })];
const beats = promises.setInterval(5, "beat");
const beat = beats.next();
timers.tick(10);
log((await Promise.allSettled(waits)).map(({ value, reason }) => reason?.name ?? value));
log(await beat, await beats.next(), await beats.return());
timers.reset();
log(Date.isMock, Date.now() > 1e12, await promises.setTimeout(1, "real"));
