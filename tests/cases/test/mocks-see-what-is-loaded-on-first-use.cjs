// sinon and its kin choose what to do by a property's descriptor, without reading the property.
const crypto = require("node:crypto");
const fs = require("node:fs");
const { mock } = require("node:test");

for (const [object, name] of [
  [process, "kill"],
  [crypto, "randomUUID"],
  [require("node:util"), "parseArgs"],
  [globalThis, "WebSocket"],
  [globalThis, "structuredClone"],
]) {
  const saved = Object.getOwnPropertyDescriptor(object, name);
  Object.defineProperty(object, name, { value: () => "stubbed" });
  // Reading the saved value must not undo the stub.
  console.log(name, Object.keys(saved).join(), typeof saved.value, object[name]());
  Object.defineProperty(object, name, saved);
  console.log(object[name] === saved.value);
}

for (const [object, name] of [
  [process, "stdout"],
  [fs, "promises"],
  [globalThis, "crypto"],
  [globalThis, "navigator"],
]) {
  const real = object[name];
  mock.getter(object, name, () => "mocked");
  const mocked = object[name];
  mock.restoreAll();
  console.log(name, mocked, object[name] === real);
}

try {
  Object.getOwnPropertyDescriptor(null, "name");
} catch (error) {
  console.log(String(error));
}
