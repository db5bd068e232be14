// The collector counts the native memory of streams that are never ended, a quarter of a megabyte each.
import { createGzip } from "node:zlib";

let [alive, mostAlive] = [0, 0];
const registry = new FinalizationRegistry(() => alive--);
for (let count = 0; count < 1500; count++) {
  const stream = createGzip();
  registry.register(stream);
  mostAlive = Math.max(mostAlive, ++alive);
  await new Promise((resolve) => stream.write("data", resolve));
}
console.log(mostAlive < 750 || mostAlive);
