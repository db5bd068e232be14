import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";
import { ca, closed, file, identity, meet, record, withServer } from "./support/peers.mjs";

const VARYING = /^(fingerprint.*|serialNumber|modulus|pubkey|raw)$/;

function shapeOf(certificate) {
  const entries = Object.entries(certificate).filter(([name]) => name !== "issuerCertificate");
  return JSON.stringify(entries.map(([name, value]) => [name, VARYING.test(name) ? value?.constructor.name : value]));
}

for (const name of ["server", "rsa", "comma", "client"]) {
  const onClient = (socket) => shapeOf(socket.getPeerCertificate());
  console.log((await meet(identity(name), { rejectUnauthorized: false }, { onClient })).client);
}

const server = tls.createServer({ ...identity("chained", "intermediate"), ecdhCurve: "P-256", maxVersion: "TLSv1.2" });
await withServer(server, async (address) => {
  const events = [];
  const client = tls.connect(address.port, address.host, { ca }, () => events.push("callback"));
  record(events, "client", client, "connectionAttempt connect ready secureConnect end finish close");
  const keys = [];
  client.on("keylog", (line) => keys.push(`${line}`.split(" ")[0]));
  console.log(
    client instanceof net.Socket,
    client.encrypted,
    client.connecting,
    client.authorized,
    client.alpnProtocol,
  );
  const [[peer]] = await Promise.all([once(server, "secureConnection"), once(client, "secureConnect")]);

  const leaf = client.getPeerCertificate(true);
  const root = leaf.issuerCertificate.issuerCertificate;
  console.log(leaf.issuerCertificate.subject.CN, root.subject.CN, root.ca, root.issuerCertificate === root);
  console.log(`${file("chained.crt")}`.replace(/-.*-|\n/g, "") === leaf.raw.toString("base64"));
  console.log([leaf.fingerprint, leaf.fingerprint256, leaf.fingerprint512].map((text) => text.split(":").length));
  console.log(peer.getCertificate().subject.CN, peer.getPeerCertificate(), client.getCertificate());
  console.log(client.getProtocol(), client.getCipher(), client.getEphemeralKeyInfo(), peer.getEphemeralKeyInfo(), keys);
  console.log(client.getFinished().equals(peer.getPeerFinished()), client.getFinished().equals(peer.getFinished()));
  const keysOf = (socket, label) => socket.exportKeyingMaterial(16, label).toString("hex");
  console.log(keysOf(client, "a") === keysOf(peer, "a"), keysOf(client, "a") === keysOf(peer, "b"));
  console.log(client.remotePort === address.port, peer.remotePort === client.localPort, peer.server === server);
  console.log(client.setMaxSendFragment(512), client.setMaxSendFragment(1));

  peer.pipe(peer);
  client.end("four").resume();
  await closed(client);
  console.log(events.join(" "), client.bytesRead, client.getPeerCertificate(), client.getProtocol());
});

for (const maxVersion of ["TLSv1.3", "TLSv1.2"]) {
  const resuming = tls.createServer({ ...identity("server"), maxVersion }, (socket) => socket.end("hello"));
  await withServer(resuming, async (address) => {
    let session;
    async function isResumed() {
      const client = tls.connect({ ...address, ca, session }).on("session", (saved) => (session = saved));
      await once(client, "secureConnect");
      const answer = client.isSessionReused();
      await closed(client.resume());
      return answer;
    }
    console.log(maxVersion, await isResumed(), await isResumed(), resuming.getTicketKeys().length);
    resuming.setTicketKeys(Buffer.alloc(48, 1));
    console.log("with new keys:", await isResumed());
  });
}
