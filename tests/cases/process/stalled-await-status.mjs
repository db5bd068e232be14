// Exit listeners see status 13 for an await that can never settle.
process.on("exit", (code) => console.log(code, process.exitCode));
await new Promise(() => {});
