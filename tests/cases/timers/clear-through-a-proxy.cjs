// Reactive state libraries wrap whatever they hold, timers included.
clearTimeout(
  new Proxy(
    setTimeout(() => console.log("WRONG"), 5000),
    {},
  ),
);
clearImmediate(
  new Proxy(
    setImmediate(() => console.log("WRONG")),
    {},
  ),
);
console.log("cleared");
