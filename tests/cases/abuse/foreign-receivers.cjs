// A timer's methods, called on something else, leave the count of what holds the loop as it should be.
const noop = () => {};
const idle = setTimeout(() => console.log("the loop was held"), 2000).unref();
const immediate = setImmediate(noop);
const receivers = () => [{}, { _flags: 0 }, { _flags: 1 }, { _slot: 0, _flags: 1, _idleTimeout: 1, _onTimeout: noop }];
for (const prototype of [Object.getPrototypeOf(idle), Object.getPrototypeOf(immediate)]) {
  for (const method of ["ref", "unref", "refresh", "close", Symbol.dispose]) {
    for (const receiver of receivers()) prototype[method]?.call(receiver);
  }
}
const copyOf = (timer) => Object.assign(Object.create(Object.getPrototypeOf(timer)), timer);
const endless = () => setInterval(noop, 3000);

new Proxy(endless(), {}).unref();
Object.create(endless()).unref();
const copied = endless();
copyOf(copied).unref();
copied.unref();
const cleared = endless();
clearInterval(copyOf(cleared));
cleared.unref();

setTimeout(() => console.log("the last timer fired"), 50);
