// What source rewriting costs: each workload against a copy made by `new Function`, which is not rewritten.
const { setTimeout: sleep } = require("node:timers/promises");

const ROUNDS = 7;

const workloads = {
  async loop() {
    const machine = { kind: "stack", stack: [0] };
    for (let step = 0; step < 2e7; step++) machine.stack[0] += step;
    await machine;
  },
  async awaits() {
    for (let step = 0; step < 1e6; step++) await step;
  },
  async sleeps(sleep) {
    async function task(index) {
      for (let step = 0; step < 10; step++) await sleep(1 + ((index + step) % 3));
    }
    await Promise.all(Array.from({ length: 50_000 }, (_, index) => task(index)));
  },
};

async function timeOf(workload) {
  const start = performance.now();
  await workload(sleep);
  return performance.now() - start;
}

async function main() {
  for (const [name, rewritten] of Object.entries(workloads)) {
    const plain = new Function(`return { ${rewritten} }`)()[name];
    const best = { rewritten: Infinity, plain: Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      best.rewritten = Math.min(best.rewritten, await timeOf(rewritten));
      best.plain = Math.min(best.plain, await timeOf(plain));
    }
    console.log(`${name}: ${(best.rewritten / best.plain).toFixed(2)} times as long`);
  }
}
main();
