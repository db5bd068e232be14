// A monitor alone does not save the script, and an exit listener may change the status of a fatal error.
process.on("uncaughtExceptionMonitor", (error) => console.log("monitor", error));
process.on("exit", (code) => {
  console.log("exit", code);
  process.exitCode = 42;
});
process.exitCode = 9;
throw "plain";
