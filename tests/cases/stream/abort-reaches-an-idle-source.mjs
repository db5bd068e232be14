// An abort ends every operator whose source is idle, and destroys that source, however far up the chain it is.
// Node waits for one more chunk.
import { Readable } from "node:stream";

const same = (chunk) => chunk;
const uses = {
  filter: (it, signal) => it.filter(same, { signal }).toArray(),
  flatMap: (it, signal) => it.flatMap(same, { signal }).toArray(),
  drop: (it, signal) => it.drop(1, { signal }).toArray(),
  take: (it, signal) => it.take(5, { signal }).toArray(),
  reduce: (it, signal) => it.reduce(same, "", { signal }),
  every: (it, signal) => it.every(same, { signal }),
  some: (it, signal) => it.some(() => false, { signal }),
  find: (it, signal) => it.find(() => false, { signal }),
  chain: (it, signal) => it.map(same).drop(1).filter(same).forEach(same, { signal }),
};
for (const [name, use] of Object.entries(uses)) {
  const source = new Readable({ objectMode: true, read() {} });
  source.push("only");
  const controller = new AbortController();
  setImmediate(() => controller.abort("enough"));
  const error = await use(source, controller.signal).catch(same);
  console.log(name, error.name, error.cause, source.destroyed);
}
