// flags: --unhandled-rejections=warn
// Each rejection gives two warnings, and a late handler a third.
const firstLine = (text) => text.split("\n")[0];
process.on("warning", ({ name, message, id, stack }) => {
  console.log(name, id, firstLine(message));
  console.log(" ", firstLine(stack).slice(0, 60));
});
const late = Promise.reject(Symbol("first"));
Promise.reject({ stack: "a borrowed stack" });
setImmediate(() => late.catch(() => {}));
