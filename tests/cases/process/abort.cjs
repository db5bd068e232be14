process.on("exit", () => console.log("never: exit"));
setTimeout(() => console.log("never: timer"));
console.log("before");
try {
  process.abort();
} finally {
  console.log("never: finally");
}
