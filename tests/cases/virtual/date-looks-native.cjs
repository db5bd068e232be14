// flags: --clock virtual
// A script cannot tell from the look of `Date` which clock it is on.
class Stamp extends Date {}
for (const method of [Date, Date.now]) {
  console.log(method, method.length, String(method).replace(/\s+/g, " "), require("node:util").types.isProxy(method));
}
console.log(
  Reflect.ownKeys(Date).sort(),
  Object.keys(Date),
  Object.getOwnPropertyDescriptor(Date, "prototype").writable,
);
console.log(new Date() instanceof Date, new Date() instanceof Stamp, new Stamp() instanceof Date, {} instanceof Date);
