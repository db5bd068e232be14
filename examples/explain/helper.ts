// Never ends: of two intervals that one helper made, only one is cleared.
const every = (ms: number, task: () => void) => setInterval(task, ms);

const spinner = every(80, () => {});
every(500, () => {});
clearInterval(spinner);
