// express: routes, a JSON body, a file, an error handler and a handler that times out.
import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import express from "express";

const app = express();
app.use(express.json({ limit: 100 }));
app.get("/users/:id", (req, res) => res.cookie("seen", "1").json({ id: req.params.id, query: req.query }));
app.post("/echo", (req, res) => res.status(201).send(req.body));
app.get("/file", (_, res) => res.sendFile(import.meta.filename, { dotfiles: "allow" }));
app.get("/broken", async () => Promise.reject(new Error("broken")));
app.get("/slow", (_, res) => res.setTimeout(50, () => res.sendStatus(503)));
app.use((error, _req, res, _next) => res.status(error.status ?? 500).send(error.message));
const server = app.listen(0, "127.0.0.1");
await once(server, "listening");

async function show(path, options, body) {
  const sent = request(`http://127.0.0.1:${server.address().port}${path}`, options).end(body);
  const [response] = await once(sent, "response");
  console.log(path, response.statusCode, response.headers["set-cookie"] ?? "", await text(response));
  return response;
}

const post = { method: "POST", headers: { "content-type": "application/json" } };
const { headers } = await show("/users/7?tab=a");
await show("/users/7?tab=a", { headers: { "if-none-match": headers.etag } });
await show("/echo", post, '{"name":"é"}');
await show("/echo", post, JSON.stringify({ name: "a".repeat(200) }));
await show("/file", { headers: { range: "bytes=3-9" } });
await show("/broken");
await show("/slow");
server.close();
