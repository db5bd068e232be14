// Built-ins load with and without `node:`, and promisify gives the promise forms.
const timers = require("timers");
const promises = require("node:timers/promises");
const { promisify } = require("util");
console.log(timers === require("node:timers"), promises === require("timers/promises"), timers.promises === promises);
console.log(Object.keys(timers).filter((name) => timers[name] === globalThis[name]));
console.log(promisify(setTimeout) === promises.setTimeout, promisify(setImmediate) === promises.setImmediate);
