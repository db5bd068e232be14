// A correct program of timers, sockets, HTTP and files, which --random-seed draws. It checks what no machine may change,
// and prints all that it sees. The argument "torn" makes it fail if two streams had torn reads, and "late" if a timer
// was 20 ms late.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import fs from "node:fs/promises";
import http from "node:http";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const root = mkdtempSync(join(tmpdir(), "random-program-"));
process.on("exit", () => rmSync(root, { recursive: true }));

const below = (count) => Math.floor(Math.random() * count);
const pick = (list) => list[below(list.length)];
const some = (make) => Array.from({ length: 1 + below(3) }, make);
const line = () => `${some(() => pick(["tick", "naïve", "時計", "⏰", "x".repeat(below(50))])).join(" ")}\n`;
const log = (...words) => console.log(performance.now(), Date.now(), Math.random(), ...words);
const seen = { torn: new Set(), late: false };

let lastDeadline = 0;
async function pause(delay) {
  const deadline = performance.now() + delay;
  await sleep(delay);
  assert.ok(performance.now() >= deadline, "no timer is early");
  assert.ok(deadline >= lastDeadline, "timers run in order of deadline");
  lastDeadline = deadline;
  seen.late ||= performance.now() >= deadline + 20;
}

async function collect(name, stream) {
  const chunks = [];
  stream.on("data", (chunk) => {
    assert.ok(!stream.readableEnded, "the end comes last");
    log(name, "reads", chunk.length);
    if (chunk.length < 1000 && chunk.at(-1) !== 10) seen.torn.add(name);
    chunks.push(chunk);
  });
  await once(stream, "end");
  return Buffer.concat(chunks).toString();
}

async function send(stream, parts) {
  for (const { text, delay } of parts) {
    if (!stream.write(text)) await once(stream, "drain");
    if (delay > 0) await pause(delay);
  }
  stream.end();
}

const drawParts = () => some(() => ({ text: line(), delay: pick([0, 0, 1, 7, 40]) }));
const textOf = (parts) => parts.map(({ text }) => text).join("");

// Each draws its part of the program, and gives the function that runs it.
const actors = {
  timers(name) {
    const delays = some(() => 1 + below(60));
    return async () => {
      for (const delay of delays) {
        await pause(delay);
        const order = [];
        const immediate = new Promise(setImmediate).then(() => order.push("immediate"));
        process.nextTick(() => order.push("tick"));
        queueMicrotask(() => order.push("job"));
        await immediate;
        assert.deepEqual(order, ["job", "tick", "immediate"]);
        log(name, "wakes");
      }
    };
  },

  socket(name) {
    const address = pick([{ port: 0, host: "127.0.0.1" }, { path: join(root, name) }]);
    const [asked, answered] = [drawParts(), drawParts()];
    // More than a Unix socket holds.
    if (address.path) answered.push({ text: `${"y".repeat(pick([0, 300_000]))}\n`, delay: 0 });
    return async () => {
      const server = net.createServer({ allowHalfOpen: true });
      await once(server.listen(address), "listening");
      const client = net.connect({ ...address, port: server.address().port, allowHalfOpen: true });
      const serve = ([socket]) => Promise.all([collect(`${name} server`, socket), send(socket, answered)]);
      const [[question], answer] = await Promise.all([
        once(server, "connection").then(serve),
        collect(`${name} client`, client),
        send(client, asked),
      ]);
      assert.deepEqual([question, answer], [textOf(asked), textOf(answered)]);
      server.close();
    };
  },

  http(name) {
    const bodies = some(drawParts);
    const agent = new http.Agent({ keepAlive: pick([true, false]) });
    return async () => {
      const server = http.createServer((request, response) => request.pipe(response));
      await once(server.listen(0, "127.0.0.1"), "listening");
      for (const parts of bodies) {
        const request = http.request({ host: "127.0.0.1", port: server.address().port, method: "POST", agent });
        const reply = once(request, "response").then(([response]) => collect(name, response));
        assert.equal((await Promise.all([reply, send(request, parts)]))[0], textOf(parts));
      }
      agent.destroy();
      server.close();
    };
  },

  files(name) {
    const parts = drawParts();
    const file = join(root, name);
    return async () => {
      for (const { text } of parts) {
        await fs.appendFile(`${file}.new`, text);
        log(name, "appends");
      }
      await fs.rename(`${file}.new`, file);
      assert.equal(await fs.readFile(file, "utf8"), textOf(parts));
    };
  },
};

const kinds = [...Object.keys(actors), ...some(() => pick(Object.keys(actors)))];
const plan = kinds.map((kind, index) => ({ run: actors[kind](`${kind}${index}`), start: pick([1, 1, 10, 30]) }));
await Promise.all(plan.map(({ run, start }) => pause(start).then(run)));
log("done");
if ({ torn: seen.torn.size > 1, late: seen.late }[process.argv[2]]) process.exitCode = 1;
