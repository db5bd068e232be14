// lru-cache: TTL expiry through unref'd purge timers, and de-duplicated, abortable fetches.
import { LRUCache } from "lru-cache";
import { setTimeout as sleep } from "node:timers/promises";

let expired = false;
const sessions = new LRUCache<string, { user: string }>({
  max: 2,
  ttl: 3_600_000,
  ttlAutopurge: true,
  dispose(_value, key, reason) {
    console.log("dispose", key, reason);
    expired ||= reason === "expire";
  },
});
sessions.set("a", { user: "ann" }).set("b", { user: "bob" });
sessions.get("a");
sessions.set("c", { user: "cy" }, { ttl: 20 });
while (!expired) await sleep(10);
console.log([...sessions.keys()], sessions.get("a"), sessions.get("c"));

let loads = 0;
const prices = new LRUCache<string, number>({
  max: 10,
  ttl: 60_000,
  fetchMethod: (key, _stale, { signal }) => {
    loads++;
    return sleep(key === "slow" ? 60_000 : 10, key.length, { signal });
  },
});
console.log(await Promise.all([prices.fetch("gold"), prices.fetch("gold")]), { loads });
const slow = prices.fetch("slow");
prices.delete("slow");
await slow.catch((error: Error) => console.log("fetch aborted:", error.message));
// Session 'a' still has an unref'd one-hour purge timer; it must not delay exit.
