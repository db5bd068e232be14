// With both ends in one script, their events interleave as in Node.
const { once } = require("node:events");
const net = require("node:net");

async function exchange(place) {
  const trace = [];
  function record(name, emitter) {
    for (const event of ["connection", "connect", "data", "end", "finish", "close"]) {
      emitter.on(event, () => trace.push(`${name}:${event}`));
    }
    return emitter;
  }
  const server = record("server", net.createServer()).listen(place);
  await once(server, "listening");
  const client = record("client", net.connect(place.path ?? { ...place, port: server.address().port }));
  client.write("question");
  const [accepted] = await once(server, "connection");
  record("accepted", accepted).on("data", () => accepted.end("answer"));
  await once(accepted, "close");
  await once(server.close(), "close");
  console.log(trace.join(" "));
}

exchange({ host: "127.0.0.1", port: 0 }).then(() => exchange({ path: `/tmp/tickloop-test-${process.pid}.sock` }));
