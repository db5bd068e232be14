// exitCode takes an integer, a string that holds one, null or undefined.
for (const code of ["2", "", 1.5, "x", true, NaN, "1.5", 1n, {}, null, 2 ** 32 + 5]) {
  try {
    process.exitCode = code;
    console.log(process.exitCode);
  } catch (error) {
    console.log(String(error));
  }
}
try {
  process.exit("no");
} catch (error) {
  console.log(error.code);
}
