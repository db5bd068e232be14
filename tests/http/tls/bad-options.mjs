import tls from "node:tls";
import { file, identity } from "./support/peers.mjs";

function show(attempt, parts = ["name", "code", "message"]) {
  try {
    attempt();
    console.log("accepted");
  } catch (error) {
    console.log(...parts.map((part) => error[part]));
  }
}

for (const options of [
  { key: 1 },
  { cert: 1 },
  { ca: [1] },
  { cert: "no certificate" },
  { crl: "no list" },
  { ciphers: "NONE" },
  { ciphers: 1 },
  { minVersion: "TLSv2" },
  { maxVersion: "TLSv2" },
  { secureProtocol: "unknown" },
  { secureProtocol: "SSLv3_method" },
  { secureProtocol: "TLSv1_2_method" },
  { secureProtocol: "TLS_method", minVersion: "TLSv1.2" },
  { ecdhCurve: "unknown" },
  { sigalgs: "" },
  { ticketKeys: Buffer.alloc(3) },
  { key: "key", passphrase: 1 },
  { sessionTimeout: -1 },
  { ...identity("server"), key: file("client.key") },
]) {
  show(() => tls.createSecureContext(options));
}
show(() => tls.createSecureContext({ key: "no key" }), ["code"]);
show(() => tls.createSecureContext({ key: file("locked.key") }), ["name"]);
show(() => tls.createSecureContext({ pfx: file("all.pfx"), passphrase: "wrong" }), ["name"]);
show(() => tls.connect({ port: 1, host: "127.0.0.1", servername: "127.0.0.1" }));
show(() => tls.createServer({ ALPNProtocols: ["a"], ALPNCallback() {} }));
show(() => tls.createServer({ ALPNProtocols: ["a".repeat(256)] }));
show(() => tls.createServer({ handshakeTimeout: "1" }));
show(() => tls.createServer("options"));
show(() => tls.createServer().addContext());
show(() => new tls.TLSSocket(null, { secureContext: {} }));
show(() => new tls.TLSSocket(null, { isServer: true }).exportKeyingMaterial(1, "label"));
show(() => tls.getCACertificates("unknown"));
show(() => tls.setDefaultCACertificates(["no certificate"]));
console.log(tls.getCiphers().includes("tls_aes_128_gcm_sha256"), tls.DEFAULT_MIN_VERSION, tls.DEFAULT_CIPHERS);
