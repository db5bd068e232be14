// fork(): messages both ways, and when the channel holds each side's loop.
import { fork, spawn } from "node:child_process";
import { on, once } from "node:events";
import { closed, logEvents, textOf } from "./support/helpers.mjs";

const SCRIPT = new URL("support/forked.cjs", import.meta.url);
const EVENTS = ["message", "disconnect", "error", "exit"];

const described = fork(SCRIPT, ["describe", "a b"], { silent: true, execArgv: ["--no-warnings"] });
console.log(described.connected, described.stdio.map(Boolean));
logEvents("describe", described, EVENTS);
console.log(await Promise.all([textOf(described.stdout), closed(described)]), described.connected, described.channel);

const echo = fork(SCRIPT, ["echo"]);
const replies = on(echo, "message");
const reply = async () => (await replies.next()).value[0];
for (const message of ["é\n😀", 0, false, null, [undefined], { date: new Date(0), nested: { skipped: undefined } }]) {
  console.log(echo.send(message), await reply());
}
echo.send({ cmd: "NODE_PRIVATE" });
const large = "é".repeat(500_000);
console.log("room for more:", echo.send(large));
for (let count = 0; count < 200; count++) echo.send(count);
console.log("sent:", await new Promise((resolve) => echo.send("last", resolve)), (await reply()) === large);
let inOrder = 0;
while ((await reply()) === inOrder) inOrder++;
console.log("in order:", inOrder);
await replies.return();

for (const args of [[], [() => {}], [1n], [Symbol.iterator], ["a", undefined, "options"]]) {
  try {
    echo.send(...args);
  } catch (error) {
    console.log(error.code, error.message);
  }
}

echo.disconnect();
await Promise.all([once(echo, "disconnect"), once(echo, "exit")]);
logEvents("echo", echo, ["error"]);
echo.disconnect();
console.log(echo.send("too late"));
console.log((await new Promise((resolve) => echo.send("too late", resolve))).message);

for (const [role, ...messages] of [["once", "this"], ["late", "kept", "for a listener", null], ["unref"]]) {
  const child = fork(SCRIPT, [role]);
  logEvents(role, child, EVENTS);
  for (const message of messages) child.send(message);
  await closed(child);
}

const held = fork(SCRIPT, ["ref"]);
await once(held, "message");
held.disconnect();
await once(held, "exit");

const leaving = fork(SCRIPT, ["exitWhenSent"]);
leaving.on("message", (message) => console.log("sent before the exit:", message.length));
console.log(await closed(leaving));

const other = spawn("sh", ["-c", 'read -r line <&$NODE_CHANNEL_FD; echo "[$line]" >&4'], {
  stdio: [0, 1, 2, null, "ipc"],
});
other.send({ to: "any program" });
console.log((await once(other, "message"))[0]);
