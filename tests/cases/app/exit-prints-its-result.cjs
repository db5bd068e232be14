// flags: --profile app
// The command prints Script.exit()'s result as JSON and exits 0. A result that is not JSON throws.
process.exitCode = 3;
process.on("exit", () => console.log("WRONG"));
try {
  Script.exit(1n);
} catch (error) {
  console.log(error.name);
}
require("scripting").Script.exit({ text: 'é"\n', list: [1, null] });
