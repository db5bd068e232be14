// Handles chain, repeat ref and unref harmlessly, and can be disposed of.
const wrong = () => console.log("WRONG");
const timeout = setTimeout(wrong, 1);
console.log(timeout.constructor.name, timeout.hasRef());
console.log(timeout.unref().unref().hasRef(), timeout.ref().ref().hasRef());
console.log(timeout.refresh() === timeout, timeout.close() === timeout, timeout.hasRef());
setInterval(wrong, 1)[Symbol.dispose]();

const immediate = setImmediate(wrong);
console.log(immediate.constructor.name, immediate.unref().unref().hasRef(), immediate.ref().ref().hasRef());
immediate[Symbol.dispose]();
console.log(immediate.hasRef(), immediate.ref().hasRef(), Number(immediate));
console.log(process.getActiveResourcesInfo().filter((kind) => kind === "Timeout" || kind === "Immediate"));
console.log([setTimeout, setInterval, setImmediate, clearTimeout, clearInterval].map((f) => `${f.name}/${f.length}`));
