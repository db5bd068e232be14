// A delay is coerced to a number once, and what cannot be used becomes 1.
let reads = 0;
const object = { valueOf: () => ++reads + 6 };
for (const delay of [undefined, null, true, "", "12", [3], object, 0.9, 2.9, 2 ** 31 - 1]) {
  const timer = setTimeout(() => {}, delay);
  console.log(timer._idleTimeout);
  clearTimeout(timer);
}
for (const delay of [1n, Symbol()]) {
  try {
    setTimeout(() => console.log("WRONG"), delay);
  } catch (error) {
    console.log(error.name);
  }
}
process.on("warning", ({ name, message }) => console.log(name, JSON.stringify(message)));
for (const delay of [-1, -2, NaN, NaN, 2 ** 31, Infinity]) setTimeout(() => {}, delay);
