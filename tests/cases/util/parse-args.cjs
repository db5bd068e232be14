// parseArgs reads the script's own arguments unless it is given others, and refuses what it was not told of.
const { parseArgs } = require("node:util");

const options = { every: { type: "string", short: "e", default: "1s" }, quiet: { type: "boolean" } };
process.argv.push("-e", "5m", "job");
console.log(parseArgs({ options, allowPositionals: true }));
console.log(parseArgs({ options, args: ["--quiet"] }).values);
try {
  parseArgs({ options, args: ["--loud"] });
} catch ({ code }) {
  console.log(code);
}
