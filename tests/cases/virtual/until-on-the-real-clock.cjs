// flags: --until 100ms
// However late the loop wakes, it runs what was due by then and nothing after.
setTimeout(() => {
  const until = performance.now() + 600;
  while (performance.now() < until);
}, 1);
setTimeout(() => console.log("due"), 100);
setTimeout(() => console.log("WRONG"), 500);
process.exitCode = 3;
