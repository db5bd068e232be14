// flags: --clock virtual
// Time is exact for 100,000 reads in a callback and 1,000 turns at an instant. Each further one takes 10 us.
const micros = (since) => Math.round((performance.now() - since) * 1000);
function read(count) {
  const start = performance.now();
  for (let done = 2; done < count; done++) Date.now();
  console.log(count, "reads:", micros(start));
}
async function turn(count) {
  const start = performance.now();
  for (let done = 0; done < count; done++) await new Promise(setImmediate);
  console.log(count, "turns:", micros(start));
}
setTimeout(read, 100, 100_000);
setTimeout(read, 200, 100_003);
setTimeout(turn, 300, 1000);
setTimeout(turn, 400, 1003);
