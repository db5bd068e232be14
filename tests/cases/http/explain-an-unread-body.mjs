// flags: --clock virtual --explain --until 2s
import { once } from "node:events";
import http from "node:http";

const server = http.createServer((request, response) => response.end("a".repeat(Number(request.url.slice(1)))));
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
http.get(`${origin}/10`, () => {});
http.get(`${origin}/20000000`, () => {});
http.get(`${origin}/30`, (response) => response.resume());
