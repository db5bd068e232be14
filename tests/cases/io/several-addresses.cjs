// A name's addresses are tried in turn, with the families alternating.
const net = require("node:net");
const { closed, listening } = require("./support.cjs");

// A stall must not make an attempt time out before it is refused.
net.setDefaultAutoSelectFamilyAttemptTimeout(30_000);

function connectTo(port, addresses, options) {
  const found = addresses.map((address) => ({ address, family: net.isIP(address) }));
  function lookup(name, query, callback) {
    console.log("lookup", name, query);
    if (query.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  }
  const socket = net.connect({ port, host: "service.invalid", lookup, ...options }, () => {
    console.log("connected to", socket.remoteAddress);
    socket.end();
  });
  socket.on("connectionAttemptFailed", (address) => console.log("failed:", address));
  socket.on("error", (error) =>
    console.log(
      error.name,
      error.code,
      error.errors?.map(({ address }) => address),
    ),
  );
  return closed(socket);
}

listening().then(async ({ server, port }) => {
  await connectTo(port, ["127.0.0.2", "127.0.0.2", "127.0.0.1", "::1"]);
  await connectTo(port, ["127.0.0.2", "127.0.0.1"], { autoSelectFamily: false });
  await connectTo(port, ["not an address"]);
  server.close();
  await connectTo(port, ["127.0.0.1", "127.0.0.2"]);
});
