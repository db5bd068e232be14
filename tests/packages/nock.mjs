// nock: mocked answers, delays and failures for http, https and fetch, and a request that it lets through.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import nock from "nock";

async function answerTo(request) {
  const [response] = await once(request, "response");
  return [response.statusCode, response.headers["x-mock"], await text(response)];
}

const server = http.createServer((_, response) => response.end("real")).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const secureOrigin = origin.replace("http", "https");

const scope = nock(origin, { allowUnmocked: true });
scope.get("/plain").twice().reply(200, "mocked", { "x-mock": "yes" });
scope.post("/echo", "a body").reply(201, (_, body) => body.toUpperCase());
scope.get("/late").delay(20).reply(503);
scope.get("/broken").replyWithError("on purpose");
nock(secureOrigin).get("/").reply(200, { secure: true });

console.log(await answerTo(http.get(`${origin}/plain`)));
console.log(await (await fetch(`${origin}/plain`)).text());
console.log(await answerTo(http.request(`${origin}/echo`, { method: "POST" }).end("a body")));
console.log(await answerTo(http.get(`${origin}/late`)));
console.log(await answerTo(http.get(`${origin}/broken`)).catch((error) => error.message));
console.log(await answerTo(https.get(secureOrigin)));
console.log(await answerTo(http.get(`${origin}/other`)), nock.isDone());
server.close();
