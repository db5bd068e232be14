// process.exit() in an exit listener ends the script there, with the new status.
process.on("exit", () => {
  console.log("first");
  process.exit(6);
});
process.on("exit", () => console.log("WRONG"));
process.exit(5);
