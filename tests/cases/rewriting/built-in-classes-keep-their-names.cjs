// The bundler of the built-ins renames a class that refers to itself, or that is named like an import.
const MODULES = ["async_hooks", "buffer", "crypto", "events", "fs", "http", "module", "net", "tls", "url", "util"];

for (const id of MODULES) {
  const exported = Object.entries(require(id));
  const classes = exported.filter(([key, value]) => /^[A-Z]/.test(key) && typeof value === "function");
  const renamed = classes.filter(([, { name }]) => /^_|\d$/.test(name));
  console.log(id, classes.length > 0, renamed);
}
const { AsyncLocalStorage } = require("node:async_hooks");
console.log(AsyncLocalStorage.name, require("node:net").BlockList.name, module.constructor.name);
