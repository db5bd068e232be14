// process.ref and process.unref use the refable protocol, or else the plain methods.
const timer = setTimeout(() => console.log("WRONG"), 5000);
process.unref(timer);
console.log(timer.hasRef());
process.ref({ [Symbol.for("nodejs.ref")]: () => console.log("protocol"), ref: () => console.log("WRONG") });
process.unref(undefined);
process.ref({});
