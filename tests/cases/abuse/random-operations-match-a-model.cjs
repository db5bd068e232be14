// flags: --clock virtual --random-seed 20
// Random arms, clears, refreshes, refs and unrefs, from callbacks, ticks and microtasks, against a plain list.
const assert = require("node:assert/strict");
const pick = (count) => Math.floor(Math.random() * count);
const entries = [];
let sequence = 0;
let operationsLeft = 60_000;
let fired = 0;

function schedule(entry, from) {
  entry.deadline = from + entry.delay;
  entry.sequence = sequence++;
}

function add() {
  const entry = { delay: 1 + pick([3, 70, 5000, 300_000][pick(4)]), beatsLeft: pick(4) ? 1 : 3, ref: true };
  entry.repeats = entry.beatsLeft > 1;
  entry.handle = (entry.repeats ? setInterval : setTimeout)(fire, entry.delay, entry);
  schedule(entry, performance.now());
  entries.push(entry);
  if (entries.length > 60) clear(entries.shift());
}

function clear(entry) {
  clearTimeout(pick(2) || entry.deadline === undefined ? entry.handle : +entry.handle);
  entry.cleared = true;
  entry.deadline = undefined;
}

function refresh(entry) {
  entry.handle.refresh();
  if (!entry.cleared) schedule(entry, performance.now());
}

function toggle(entry) {
  entry.ref = !entry.ref;
  entry.handle[entry.ref ? "ref" : "unref"]();
}

function operate() {
  if (operationsLeft-- <= 0) return;
  [add, add, clear, refresh, toggle][pick(5)](entries[pick(entries.length)]);
}

const armed = () => entries.filter((entry) => entry.deadline !== undefined);

function checkLedger() {
  const holding = process.getActiveResourcesInfo().filter((kind) => kind === "Timeout");
  assert.equal(holding.length, armed().filter((entry) => entry.ref).length);
  if (holding.length === 0 && operationsLeft > 0) add();
}

function fire(entry) {
  const [first] = armed().sort((a, b) => a.deadline - b.deadline || a.sequence - b.sequence);
  assert.ok(entry === first, "a timer ran out of order");
  assert.equal(performance.now(), entry.deadline);
  fired++;
  entry.deadline = undefined;
  for (let count = pick(8); count > 0; count--) [(run) => run(), process.nextTick, queueMicrotask][pick(3)](operate);
  if (entry.repeats && --entry.beatsLeft === 0) clear(entry);
  if (entry.repeats && !entry.cleared) schedule(entry, performance.now());
  setImmediate(checkLedger);
}

add();
process.on("exit", () =>
  console.log(
    operationsLeft <= 0,
    fired > 5000,
    armed().some((entry) => entry.ref),
  ),
);
