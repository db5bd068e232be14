// flags: --profile app --clock virtual
// Unref'd timers, immediates and waits keep the script running. A timeout signal does not.
const { setTimeout: sleep } = require("node:timers/promises");
AbortSignal.timeout(9000).onabort = () => console.log("WRONG");
sleep(1000, "wait", { ref: false }).then((value) => {
  console.log(value);
  console.log(
    setImmediate(() => console.log("immediate"))
      .unref()
      .hasRef(),
  );
});
