// flags: --profile app --clock virtual
// 1,048,576 beats may go unread. One more frees the interval, and the next read rejects.
import { setInterval as beats, setTimeout as sleep } from "node:timers/promises";

const iterator = beats(1, "beat");
await iterator.next();
await sleep(1_048_576);
await sleep(2);
console.log(process.getActiveResourcesInfo().length);
await iterator.next().catch((error) => console.log(String(error)));
console.log(await iterator.next());
