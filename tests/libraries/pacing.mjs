// Libraries that limit how many calls run at once, how often, and for how long.
import delay, { clearDelay } from "delay";
import { RateLimiter } from "limiter";
import pLimit from "p-limit";
import pThrottle from "p-throttle";
import pTimeout from "p-timeout";

const limit = pLimit(2);
console.log(await Promise.all([1, 2, 3].map((value) => limit(() => delay(2, { value })))), limit.activeCount);

let started = performance.now();
const throttled = pThrottle({ limit: 2, interval: 30 })((value) => value * 2);
console.log(await Promise.all([1, 2, 3].map((value) => throttled(value))), performance.now() - started > 25);

started = performance.now();
const limiter = new RateLimiter({ tokensPerInterval: 1, interval: 20 });
for (let call = 0; call < 2; call++) await limiter.removeTokens(1);
console.log("limited", performance.now() - started > 15);

const long = delay(60_000, { value: "cleared" });
console.log(await pTimeout(long, { milliseconds: 5 }).catch((error) => error.name));
clearDelay(long);
console.log(await long);
