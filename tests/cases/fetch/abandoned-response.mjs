// flags: --expose-gc
// A response that the script drops with its body unread gives up its connection.
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "./support/servers.mjs";

let hangUps = 0;
const origin = await serve((_request, response) => response.on("close", () => hangUps++).write("never ends"));
const kept = await fetch(origin);
// The collector may mistake a word on the stack for one of them.
for (let count = 0; count < 10; count++) await fetch(origin);
while (hangUps < 5) {
  gc();
  await sleep(10);
}
console.log(new TextDecoder().decode((await kept.body.getReader().read()).value));
process.exit();
