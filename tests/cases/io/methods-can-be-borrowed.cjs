// Packages wrap or copy the methods of Node's older classes by enumerating their prototypes.
const classes = [
  ["net", "Socket", "connect"],
  ["net", "Server", "listen"],
  ["http", "Server", "listen"],
  ["https", "Server", "listen"],
  ["tls", "TLSSocket", "getPeerCertificate"],
  ["dgram", "Socket", "send"],
  ["child_process", "ChildProcess", "kill"],
  ["string_decoder", "StringDecoder", "write"],
  ["url", "Url", "format"],
];

for (const [module, name, method] of classes) {
  const found = [];
  for (const key in require(module)[name].prototype) found.push(key);
  console.log(module, name, found.includes(method), found.includes("constructor"));
}
