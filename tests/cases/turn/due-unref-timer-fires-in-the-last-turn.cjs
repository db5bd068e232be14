// Liveness is tested only between turns.
setImmediate(() => {
  setTimeout(() => console.log("due in the last turn"), 1).unref();
  const until = performance.now() + 10;
  while (performance.now() < until);
});
