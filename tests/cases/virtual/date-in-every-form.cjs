// flags: --clock virtual --epoch 2030-06-01T12:00:00+02:00
// Date follows the clock when called, constructed or subclassed, and is otherwise itself.
class Stamp extends Date {}
const format = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", timeStyle: "medium" });
console.time("wait");
console.log(performance.now(), performance.timeOrigin + performance.now() === Date.now());
setTimeout(() => {
  console.log(new Date(), new Stamp() instanceof Stamp, +new Stamp() === Date.now(), Date() === new Date().toString());
  console.log(new Date(0), new Date(undefined), Date.UTC(1970), new Date().constructor === Date, Date.name);
  console.log(format.format(), format.formatToParts()[4].value, format.format(0), format.format === format.format);
  console.log(new Event("x").timeStamp);
  console.timeEnd("wait");
}, 1500);
