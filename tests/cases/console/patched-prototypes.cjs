// Logging primitives works after a script has broken the standard prototypes.
const { log } = console;
const restore = [];
for (const prototype of [Array.prototype, String.prototype, RegExp.prototype, Function.prototype]) {
  for (const key of Reflect.ownKeys(prototype)) {
    const descriptor = Object.getOwnPropertyDescriptor(prototype, key);
    if (typeof descriptor.value === "function" && descriptor.writable) restore.push({ prototype, key, descriptor });
  }
}
for (let index = 0; index < restore.length; index++) restore[index].prototype[restore[index].key] = undefined;
log("%s and %d", "text", 1, true, null);
for (let index = 0; index < restore.length; index++) {
  Object.defineProperty(restore[index].prototype, restore[index].key, restore[index].descriptor);
}
