// flags: --profile app --clock virtual
// Slots are reused and ids are not. An immediate's token clears it too.
const cleared = setTimeout(() => {}, 1);
clearTimeout(cleared);
const fired = setTimeout(() => {
  setImmediate(() => {
    const newer = setTimeout(() => console.log("newer ran"), 1);
    clearTimeout(cleared);
    clearTimeout(fired);
    console.log(newer > fired && fired > cleared);
  });
}, 1);
clearTimeout(String(setInterval(() => console.log("WRONG"), 1)));
clearImmediate(Number(setImmediate(() => console.log("WRONG"))));
