// A deadline stops map(), forEach() and toArray() on a stream that has gone quiet, without waiting for one more item.
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

const consumers = {
  map: (stream, signal) => stream.map((item) => item, { signal }).toArray(),
  forEach: (stream, signal) => stream.forEach(() => {}, { signal }),
  toArray: (stream, signal) => stream.toArray({ signal }),
};
const results = await Promise.all(
  Object.entries(consumers).map(async ([name, consume]) => {
    const quiet = new Readable({ objectMode: true, read() {} });
    quiet.push("only item");
    const ending = consume(quiet, AbortSignal.timeout(30)).catch((error) => error.name);
    return `${name} ${await Promise.race([ending, sleep(600, "still waiting")])}`;
  }),
);
console.log(results.join("\n"));
