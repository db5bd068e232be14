// proxyquire stubs what one module requires, and leaves everyone else the real thing.
const proxyquire = require("proxyquire");

async function main() {
  console.log(await proxyquire("./support/poller.cjs", { "./service.cjs": { status: () => "stubbed" } })());
  console.log(await proxyquire("./support/poller.cjs", { "./service.cjs": {} })());
  console.log(await require("./support/poller.cjs")());

  const fs = { readFileSync: (path) => `{ "from": "${path}" }` };
  console.log(proxyquire("./support/settings.cjs", { "node:fs": fs })("a stub"));
  try {
    proxyquire("./support/settings.cjs", { "node:fs": null });
  } catch (error) {
    console.log(error.code);
  }

  const fresh = proxyquire.noPreserveCache();
  console.log(fresh("./support/service.cjs", {}) === fresh("./support/service.cjs", {}));
}

main();
