// Waits with 100,000 long timers armed.
for (let index = 0; index < 100_000; index++) setTimeout(() => {}, 3_600_000 + index);
setImmediate(() => console.log("armed"));
