// promisify and callbackify convert both ways, keeping the receiver, the name and a custom form.
const { aborted, callbackify, deprecate, inherits, promisify, styleText } = require("node:util");

async function main() {
  const counter = {
    base: 10,
    add: promisify(function add(amount, done) {
      done(amount < 0 ? new RangeError("negative") : null, this.base + amount);
    }),
  };
  console.log(counter.add.name, await counter.add(1), await counter.add(-1).catch(String));
  console.log(promisify(counter.add) === counter.add);
  const custom = Object.assign(() => {}, { [Symbol.for("nodejs.util.promisify.custom")]: async () => "custom" });
  console.log(await promisify(custom)(), await promisify(setTimeout)(1, "timer"));

  const settle = callbackify(async function settle(value) {
    if (!value) throw value;
    return value;
  });
  console.log(settle.name, settle.length, await promisify(settle)(1));
  await promisify(settle)(0).catch(({ code, reason }) => console.log(code, reason));

  const controller = new AbortController();
  // The wait lasts only as long as its resource, so the timer holds that.
  setTimeout(() => controller.abort(), 1, counter);
  await aborted(controller.signal, counter);
  console.log(controller.signal.aborted, await aborted(controller.signal, counter));
  await aborted(controller.signal, null).catch(({ code }) => console.log(code));

  process.removeAllListeners("warning");
  process.on("warning", ({ name, code, message }) => console.log(name, code, message));
  const old = deprecate((value) => value * 2, "use another", "DEP_OLD");
  console.log(old(1), old(2), deprecate(() => 3, "same code", "DEP_OLD")());

  function Base() {}
  function Derived() {}
  inherits(Derived, Base);
  console.log(new Derived() instanceof Base, Derived.super_ === Base);

  const always = { validateStream: false };
  const nested = styleText(["bold", "red"], `a${styleText("green", "b", always)}c`, always);
  console.log(JSON.stringify(nested), styleText("red", "plain on a pipe"));
}
main();
