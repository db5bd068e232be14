// The child of fork.mjs. Its first argument says how it behaves.
const roles = {
  describe() {
    const variables = Object.keys(process.env).filter((name) => name.startsWith("NODE_CHANNEL"));
    process.send({ args: process.argv.slice(3), flags: process.execArgv, connected: process.connected, variables });
    console.log("printed");
  },
  echo() {
    process.on("message", (message) => process.send(message));
    process.on("disconnect", () => console.log("child: disconnect", process.connected, process.channel));
  },
  once() {
    process.once("message", (message) => process.send(`only ${message}`));
  },
  late() {
    const listen = () =>
      process.on("message", (message) =>
        message ? process.send(message) : setImmediate(process.disconnect.bind(process)),
      );
    setTimeout(listen, 50);
  },
  unref() {
    process.channel.unref();
    process.on("message", () => {});
  },
  ref() {
    process.channel.ref();
    process.on("exit", () => console.log("child: held until disconnected:", !process.connected));
    process.send("ready");
  },
  exitWhenSent() {
    process.send("x".repeat(2_000_000), () => process.exit(6));
  },
};
roles[process.argv[2]]();
