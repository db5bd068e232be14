// If the uncaughtException listener throws, the status is 7 and there is no exit event.
process.on("exit", () => console.log("WRONG"));
process.on("uncaughtException", () => {
  throw new Error("second");
});
throw new Error("first");
