// flags: --clock virtual
// performance.now(), marks and Date all read the loop's clock.
const start = performance.now();
performance.mark("start");
setTimeout(() => {
  const drift = performance.timeOrigin + performance.now() - Date.now();
  console.log(performance.now() - start, performance.measure("wait", "start").duration, Math.abs(drift) < 1);
}, 60_000);
