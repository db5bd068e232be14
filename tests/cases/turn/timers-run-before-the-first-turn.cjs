// A timer that is due when the main script ends runs before the first immediate.
setImmediate(() => console.log("immediate"));
setTimeout(() => console.log("timer"), 1);
const until = performance.now() + 10;
while (performance.now() < until);
