// beforeExit may still settle a top-level await.
console.log(await new Promise((resolve) => process.once("beforeExit", () => resolve("settled"))));
process.on("exit", (code) => console.log("exit", code));
