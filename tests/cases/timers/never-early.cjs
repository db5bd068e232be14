// On the real clock no timer runs early, whatever was armed beside it and however long ago the turn began.
let early = 0;
let fired = 0;
for (let index = 0; index < 3000; index++) {
  const delay = 1 + (index % 7);
  const due = performance.now() + delay;
  setTimeout(() => {
    fired++;
    if (performance.now() < due) early++;
  }, delay);
  if (index % 500 === 0) while (performance.now() < due);
}
process.on("exit", () => console.log(fired, "fired,", early, "early"));
