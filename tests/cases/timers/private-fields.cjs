// flags: --clock virtual
// The fields that libraries touch read and act as in Node.
const show = (label, timer) =>
  console.log(label, timer._idleTimeout, timer._repeat, timer._destroyed, !!timer._onTimeout);
const plain = setTimeout(() => show("inside", plain), 10);
show("armed", plain);
console.log(Math.abs(plain._idleStart - performance.now()) < 500);
const cleared = setInterval(() => {}, 10);
clearInterval(cleared);
show("cleared", cleared);

setTimeout(() => console.log("WRONG"), 30)._onTimeout = () => console.log("replaced");
setInterval(() => console.log("WRONG"), 30)._onTimeout = null;
for (const [field, value] of [
  ["_idleTimeout", -1],
  ["_repeat", null],
  ["_onTimeout", null],
]) {
  setInterval(function () {
    console.log("stopped by", field);
    this[field] = value;
  }, 60);
}
let runs = 0;
const promoted = setTimeout(() => {
  promoted._repeat = 5;
  if (++runs < 3) return;
  clearTimeout(promoted);
  show("fired", plain);
  console.log("runs", runs);
}, 200);
