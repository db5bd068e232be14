// flags: --clock virtual
// An unref'd immediate neither shortens the loop's wait nor holds the loop.
setTimeout(() => {
  const start = performance.now();
  setImmediate(() => console.log("waited:", performance.now() - start > 80)).unref();
  setTimeout(() => setImmediate(() => console.log("WRONG")).unref(), 100);
}, 50);
