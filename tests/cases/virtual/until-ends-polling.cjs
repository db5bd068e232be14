// flags: --clock virtual --until 50ms
// A script that never waits still reaches the end.
(function poll() {
  setImmediate(poll);
})();
process.on("exit", () => console.log(Math.round(performance.now())));
