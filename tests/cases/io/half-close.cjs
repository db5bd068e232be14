// With allowHalfOpen an end can answer after the other has finished. Without it, writing then is EPIPE.
const { once } = require("node:events");
const { closed, pair } = require("./support.cjs");

async function halfOpen() {
  const { client, accepted } = await pair({ allowHalfOpen: true });
  client.end("question");
  await once(accepted.resume(), "end");
  console.log(accepted.readyState);
  setTimeout(() => accepted.end("late answer"), 5);
  console.log(String(await once(client, "data")), client.readyState);
  await closed(client);
}

async function fullyClosed() {
  const { client, accepted } = await pair();
  client.end();
  await once(accepted, "finish");
  console.log(accepted.write("too late", (error) => console.log(error.code, error.message)));
}

halfOpen().then(fullyClosed);
