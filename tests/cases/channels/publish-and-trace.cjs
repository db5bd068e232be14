// Subscribers hear a channel in order, their errors never reach the publisher, and tracing brackets each kind of call.
const diagnostics = require("node:diagnostics_channel");

process.on("uncaughtException", ({ message }) => console.log("uncaught", message));
const jobs = diagnostics.channel("jobs");
console.log(jobs === diagnostics.channel("jobs"), jobs.hasSubscribers);
function once(message, name) {
  console.log(name, message, jobs.unsubscribe(once), jobs.unsubscribe(once));
  throw new Error("from a subscriber");
}
jobs.subscribe(once);
diagnostics.subscribe("jobs", (message) => console.log("second", message));
jobs.publish(1);
jobs.publish(2);
console.log(diagnostics.hasSubscribers("jobs"), diagnostics.hasSubscribers("other"));

const tracing = diagnostics.tracingChannel("work");
console.log(tracing.hasSubscribers, tracing.start.name);
const events = ["start", "end", "asyncStart", "asyncEnd", "error"];
const subscribers = Object.fromEntries(events.map((event) => [event, (context) => console.log(event, context)]));
tracing.subscribe(subscribers);

async function main() {
  console.log(tracing.traceSync((a, b) => a + b, {}, null, 1, 2));
  console.log(await tracing.tracePromise(async () => "kept", { id: 1 }));
  await tracing.tracePromise(() => Promise.reject("lost"), { id: 2 }).catch(console.log);
  await new Promise((resolve) => {
    tracing.traceCallback((done) => setImmediate(done, null, "called"), 0, { id: 3 }, null, resolve);
  });
  console.log(tracing.unsubscribe(subscribers), tracing.hasSubscribers);
}
main();
