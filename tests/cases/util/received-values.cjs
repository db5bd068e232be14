// How an error about an argument's type describes what it received.
const long = "x".repeat(30);
for (const value of ["it's", `"it's"`, `'${long}`, `${long}'`, -0, 1n, Symbol("s"), process, Object.create(null)]) {
  try {
    queueMicrotask(value);
  } catch (error) {
    console.log(error.message);
  }
}
