// emitWarning in all its forms. The event comes on the next tick.
process.on("warning", ({ name, message, code, detail }) => console.log(name, message, code, detail));
process.emitWarning("plain");
process.emitWarning("typed", "Custom");
process.emitWarning("coded", "Custom", "W1");
process.emitWarning("with ctor", function origin() {});
process.emitWarning("options", { type: "Opt", code: "W2", detail: "more" });
process.emitWarning(new RangeError("an error"), "ignored");
for (const args of [[1], ["x", 1], ["x", "T", 1], ["x", []]]) {
  try {
    process.emitWarning(...args);
  } catch (error) {
    console.log(String(error));
  }
}
process.noDeprecation = true;
process.emitWarning("WRONG", "DeprecationWarning");
