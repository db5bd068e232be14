// Posts a comment to an HTTP service and checks what the service stored.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";

const comments = [];
const server = http.createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => (body += chunk));
  request.on("end", () => {
    comments.push(JSON.parse(body));
    response.writeHead(201).end();
  });
});
await once(server.listen(0, "127.0.0.1"), "listening");

const comment = { topic: "café", text: "荷物は今朝届きました。箱も中身もきれいでした。ありがとうございます 🎉" };
const request = http.request({ host: "127.0.0.1", port: server.address().port, method: "POST", agent: false });
request.end(JSON.stringify(comment));
const [response] = await once(request, "response");
await once(response.resume(), "end");

assert.equal(response.statusCode, 201);
assert.deepEqual(comments, [comment]);
server.close();
