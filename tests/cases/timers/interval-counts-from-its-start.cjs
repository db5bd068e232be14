// flags: --clock virtual
// An interval is re-armed from the moment its callback starts, and missed beats coalesce into one.
const start = Date.now();
const busyTimes = [4, 35, 0, 0];
const interval = setInterval(() => {
  const began = Date.now();
  console.log(began - start);
  const busy = busyTimes.shift();
  while (Date.now() < began + busy);
  if (busyTimes.length === 0) clearInterval(interval);
}, 10);
