// flags: --clock virtual
// Two million live timers each fire once, by deadline and then by arming. They far outnumber the command array.
const TOTAL = 2_000_000;
const delayOf = (index) => 1 + ((Math.imul(index, 2654435761) >>> 0) % 70_000);
const start = Date.now();
let fired = 0;
let faults = 0;
let previous = -1;
function check(index) {
  const rank = delayOf(index) * TOTAL + index;
  if (rank <= previous || Date.now() - start !== delayOf(index)) faults++;
  previous = rank;
  fired++;
}
for (let index = 0; index < TOTAL; index++) setTimeout(check, delayOf(index), index);
process.on("exit", () => console.log(fired, "fired,", faults, "faults"));
