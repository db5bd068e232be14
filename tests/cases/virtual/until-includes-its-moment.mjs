// flags: --clock virtual --until 1m30s
// What is due at the last moment runs, with its immediates. A waiting module is no failure, and there is no beforeExit.
setTimeout(() => setImmediate(() => console.log("at the last moment")), 90_000);
process.on("beforeExit", () => console.log("WRONG"));
process.on("exit", (code) => console.log(code, performance.now()));
await new Promise((resolve) => setTimeout(resolve, 90_001));
console.log("WRONG");
