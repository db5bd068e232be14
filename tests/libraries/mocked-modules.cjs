// Tools that hook require().
const mock = require("mock-require");
const { addHook } = require("pirates");
const { Hook } = require("require-in-the-middle");

async function main() {
  console.log(await require("./support/poller.cjs")());

  mock("./support/service.cjs", { status: () => "mocked" });
  console.log(await mock.reRequire("./support/poller.cjs")());
  mock.stopAll();

  const revert = addHook((code) => code.replace('"real"', '"compiled"'), { exts: [".cjs"] });
  console.log(mock.reRequire("./support/service.cjs").status());
  revert();
  console.log(mock.reRequire("./support/service.cjs").status());

  const hook = new Hook(["timers", "limiter"], (exports, name) => ({ ...exports, seen: name }));
  console.log(require("node:timers").seen, require("limiter").seen);
  hook.unhook();
}

main();
