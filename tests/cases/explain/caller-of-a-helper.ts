// flags: --explain --clock virtual --until 1m
// Two lines share one helper. The report names the one that leaked.
const every = (ms: number) => setInterval(() => {}, ms);

const spinner = every(80);
every(500);
clearInterval(spinner);
