// flags: --no-warnings
// Emitters and targets warn once when they pass their limit. A signal has none unless it is given one.
const events = require("node:events");

process.on("warning", (warning) => console.log(warning.name, warning.message, Object.keys(warning)));
function crowd(source) {
  for (let count = 0; count < 12; count++) (source.on ?? source.addEventListener).call(source, "abort", () => {});
  console.log(events.getMaxListeners(source), events.listenerCount(source, "abort"));
}

const sources = () => [new events.EventEmitter(), new EventTarget(), new AbortController().signal];
sources().forEach(crowd);
const limited = sources();
events.setMaxListeners(2, ...limited);
limited.forEach(crowd);
events.defaultMaxListeners = 20;
sources().forEach(crowd);
