// flags: --clock virtual --until 100ms --fail-on-dropped
// Work that ends just at the moment given was not cut short, so the script ends as it would with no --until.
setTimeout(() => console.log("last timer"), 100);
setTimeout(() => console.log("dropped"), 500).unref();
process.on("beforeExit", () => console.log("beforeExit"));
process.on("exit", () => console.log("exit at", performance.now()));
