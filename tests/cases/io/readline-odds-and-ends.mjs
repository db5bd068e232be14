// flags: --clock virtual
import { once } from "node:events";
import readline from "node:readline";
import { createInterface, Readline } from "node:readline/promises";
import { PassThrough, Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

function terminal(create, options) {
  const input = new PassThrough();
  const output = new PassThrough({ encoding: "utf8" });
  return { input, output, reader: create({ input, output, terminal: true, ...options }) };
}
process.env.TERM = "xterm";

for await (const line of createInterface({ input: Readable.from(["a\r", "\nb\n\nc"]) })) console.log("line", line);

// A line feed that comes long after a carriage return ends a line of its own.
const slow = new PassThrough();
readline.createInterface(slow).on("line", (line) => console.log("slow", JSON.stringify(line)));
slow.write("a\r");
await sleep(300);
slow.end("\n");

const keys = new PassThrough();
readline.emitKeypressEvents(keys, { escapeCodeTimeout: 20 });
keys.write("\x1b");
console.log((await once(keys, "keypress"))[1]);

const secret = terminal(readline.createInterface);
secret.reader._writeToOutput = () => secret.output.write("*");
const answer = promisify(secret.reader.question).call(secret.reader, "password: ");
secret.input.write("pw\r");
console.log(await answer, secret.output.read().includes("pw"));

const completing = terminal(createInterface, { completer: async (line) => [["complete"], line] });
completing.input.write("co\t");
await once(completing.reader, "resume");
await sleep(1);
console.log(completing.reader.line);
const interrupted = completing.reader.question("more? ");
completing.input.write("\x03");
await interrupted.catch((error) => console.log(error.message, completing.reader.closed));

const { output } = terminal(createInterface);
await new Readline(output).clearLine(0).rollback().cursorTo(1, 2).moveCursor(-1, 1).clearScreenDown().commit();
console.log(JSON.stringify(output.read()));

for (const options of [{ historySize: -1 }, { history: 1 }, { tabSize: 0 }, { completer: 1 }, { signal: 1 }]) {
  try {
    createInterface({ input: slow, ...options });
  } catch (error) {
    console.log(error.code, error.message);
  }
}
