const { setTimeout: sleep } = require("node:timers/promises");
const service = require("./service.cjs");

module.exports = async function poll() {
  await sleep(5);
  return `status: ${service.status()}`;
};
