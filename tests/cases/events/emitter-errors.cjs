// An "error" event that nothing listens to is thrown, and with captureRejections a rejected listener causes one.
const { EventEmitter, errorMonitor, captureRejectionSymbol } = require("node:events");

const watched = new EventEmitter().on(errorMonitor, (value) => console.log("monitor", String(value)));
for (const value of [new RangeError("real"), "text", { a: 1 }, undefined]) {
  try {
    watched.emit("error", value);
  } catch (error) {
    console.log(error === value, error.code, error.message, error.context);
  }
}

const reject = () => Promise.reject(new Error("rejected"));
const capturing = () => new EventEmitter({ captureRejections: true }).on("work", reject);
capturing()
  .on("error", (error) => console.log("as an error event:", error.message))
  .emit("work");
const custom = capturing();
custom[captureRejectionSymbol] = (error, ...rest) => console.log("to the hook:", error.message, rest);
custom.emit("work", 1, 2);
process.on("uncaughtException", (error, origin) => console.log(origin, error.message));
capturing().emit("work");
new EventEmitter().on("work", reject).emit("work");
