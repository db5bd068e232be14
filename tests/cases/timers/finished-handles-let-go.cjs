// A handle that will never run again holds neither its callback nor its arguments.
const timeout = setTimeout(console.log, 1, "WRONG");
const cleared = setImmediate(console.log, "WRONG");
const finished = setImmediate(console.log, "ran");
clearTimeout(timeout);
clearImmediate(cleared);
setImmediate(() => {
  console.log(timeout._onTimeout, timeout._timerArgs);
  for (const immediate of [cleared, finished]) console.log(immediate._onImmediate, immediate._argv);
});
