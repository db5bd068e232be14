// How repeated headers are joined or dropped.
import http from "node:http";
import { exchange, withServer } from "./support/peers.mjs";

const twice = ["Accept", "Cookie", "Set-Cookie", "Authorization", "Constructor", "__proto__"].map(
  (name) => `${name}: 1\r\n${name.toLowerCase()}: 2\r\n`,
);
const request = `GET / HTTP/1.0\r\n${twice.join("")}\r\n`;

for (const [options, maxHeadersCount] of [[{}], [{ joinDuplicateHeaders: true }], [{}, 3]]) {
  const server = http.createServer(options, (req, res) => {
    console.log(JSON.stringify(req.headers), JSON.stringify(req.headersDistinct));
    res.end();
  });
  server.maxHeadersCount = maxHeadersCount ?? null;
  await withServer(server, async (address) => console.log(await exchange(address, request)));
}

for (const options of [{}, { httpValidation: "relaxed" }, { insecureHTTPParser: true }]) {
  await withServer(
    http.createServer(options, (_, res) => res.end()),
    async (address) => {
      const status = async (field) => (await exchange(address, `GET / HTTP/1.0\r\n${field}\r\n\r\n`)).split(" ")[1];
      console.log(options, await status("A: \x01"), await status("A B: 1"));
    },
  );
}
