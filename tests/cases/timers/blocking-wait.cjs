// A timer that falls due while Atomics.wait() blocks the thread runs afterwards, before the first turn's immediates.
setTimeout(() => console.log("timeout"), 5);
setImmediate(() => console.log("immediate"));
console.log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20));
