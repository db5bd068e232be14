// flags: --clock virtual
// console.time reads the loop's clock, and picks its unit by the length of time.
console.time();
setTimeout(console.timeLog, 250, undefined, "so far", 1);
setTimeout(console.timeLog, 1500);
setTimeout(console.timeLog, 61_000);
setTimeout(console.timeEnd, 3_723_004);
