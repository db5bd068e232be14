// A question gives up at its deadline, the next still gets its answer, and one asked after the input ended is refused.
import { once } from "node:events";
import { createInterface } from "node:readline/promises";
import { PassThrough } from "node:stream";

const input = new PassThrough();
const prompt = createInterface({ input });
const keepAlive = setTimeout(() => console.log("still held"), 30_000);

await prompt
  .question("first?", { signal: AbortSignal.timeout(30) })
  .catch((error) => console.log(error.name, error.cause.name));
setTimeout(() => input.write("yes\n"), 10);
console.log("answer", await prompt.question("second?"));

input.end();
await once(prompt, "close");
try {
  await prompt.question("third?");
} catch (error) {
  console.log(error.code);
}
clearTimeout(keepAlive);
