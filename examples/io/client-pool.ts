// A pool that keeps connections to line-server.ts for reuse, and never delays the exit.
//
//     tickloop examples/io/client-pool.ts [PORT]
import { connect, type Socket } from "node:net";

const port = Number(process.argv[2] ?? 7000);
const KEEP_MS = 60_000;
const idle = new Set<Socket>();
let opened = 0;

function open(): Socket {
  opened++;
  const socket = connect(port, "127.0.0.1").setEncoding("utf8");
  socket.on("timeout", () => socket.destroy());
  for (const event of ["end", "error", "close"]) socket.on(event, () => idle.delete(socket));
  return socket;
}

function borrow(): Socket {
  const [socket = open()] = idle;
  idle.delete(socket);
  return socket.ref().setTimeout(0);
}

// Neither an unref'd socket nor its idle timer holds the loop.
function giveBack(socket: Socket): void {
  idle.add(socket.unref().setTimeout(KEEP_MS));
}

async function ask(line: string): Promise<string> {
  const socket = borrow();
  socket.write(`${line}\n`);
  let answer = "";
  for await (const text of socket.iterator({ destroyOnReturn: false })) {
    answer += text;
    if (!answer.endsWith("\n")) continue;
    giveBack(socket);
    return answer.trimEnd();
  }
  throw new Error("the server hung up without answering");
}

console.log(await Promise.all([ask("one"), ask("two")]));
console.log(await ask("three"));
console.log(`${opened} connections opened, ${idle.size} still in the pool`);
