// flags: --clock virtual
// An endless script fails clearly where the clock ends, and does not wrap around.
setInterval(() => {}, 2 ** 31 - 1);
