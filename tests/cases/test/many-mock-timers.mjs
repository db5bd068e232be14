// Mocked timers fire by their time and then by their age, whichever were cleared meanwhile.
import assert from "node:assert/strict";
import { mock } from "node:test";

mock.timers.enable({ apis: ["setTimeout"] });
const fired = [];
const plans = Array.from({ length: 3000 }, (_, id) => ({
  id,
  delay: 1 + ((id * 7919) % 101),
  isCleared: id % 3 === 1,
}));
const timers = plans.map(({ id, delay }) => setTimeout(() => fired.push(id), delay));
for (const { id, isCleared } of plans) if (isCleared) clearTimeout(timers[id]);
mock.timers.tick(50);
mock.timers.tick(51);
mock.timers.reset();

const kept = plans.filter(({ isCleared }) => !isCleared).sort((left, right) => left.delay - right.delay);
assert.deepEqual(
  fired,
  kept.map(({ id }) => id),
);
console.log(fired.length);
