// Every way of scheduling refuses a callback that is not a function. Strings are never evaluated.
for (const schedule of [setTimeout, setInterval, setImmediate, process.nextTick, queueMicrotask]) {
  for (const callback of ["process.exit(3)", undefined, null, 5, {}, Symbol("s")]) {
    try {
      schedule(callback);
    } catch (error) {
      console.log(error instanceof TypeError, error.code, String(error));
    }
  }
}
