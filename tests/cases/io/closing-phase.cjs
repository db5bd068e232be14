// `close` comes after the turn's immediates and before its timers, for the socket that was destroyed last first.
const { pair } = require("./support.cjs");

pair().then(({ client, accepted }) => {
  setTimeout(() => {
    client.destroy().on("close", () => console.log("client closed"));
    setImmediate(() => {
      console.log("immediate");
      setImmediate(() => console.log("next turn's immediate"));
      setTimeout(() => console.log("timer"), 1);
      const until = performance.now() + 3;
      while (performance.now() < until);
    });
    accepted.destroy().on("close", () => console.log("accepted closed"));
  }, 1);
});
