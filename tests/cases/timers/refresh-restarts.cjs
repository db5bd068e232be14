// flags: --clock virtual
// refresh() restarts a live timer, a fired one, and one from inside its own callback.
const start = performance.now();
const note = (name) => console.log(name, performance.now() - start);
const live = setTimeout(note, 10, "live");
setTimeout(() => live.refresh(), 6);
setTimeout(() => live.refresh(), 30);
let runs = 0;
const own = setTimeout(() => {
  note("own");
  if (++runs < 2) own.refresh();
}, 100);
const id = +own;
setTimeout(() => {
  own.refresh();
  clearTimeout(id);
}, 300);
