// Four libraries that retry with a growing delay, and one that stops trying.
import retry from "async-retry";
import { ConsecutiveBreaker, circuitBreaker, handleAll, TimeoutStrategy, timeout } from "cockatiel";
import { backOff } from "exponential-backoff";
import pRetry from "p-retry";

function failing(times: number): () => Promise<string> {
  let attempts = 0;
  return async () => {
    if (++attempts <= times) throw new Error(`attempt ${attempts}`);
    return `done after ${attempts}`;
  };
}

const showFailure = (error: Error) => `${error.constructor.name}: ${error.message}`;

console.log(await pRetry(failing(2), { minTimeout: 5, onFailedAttempt: ({ error }) => console.log(error.message) }));
console.log(await pRetry(failing(9), { minTimeout: 60_000, signal: AbortSignal.timeout(10) }).catch(showFailure));
console.log(await retry(failing(3), { minTimeout: 2, randomize: false }));
console.log(await backOff(failing(9), { startingDelay: 2, numOfAttempts: 3 }).catch(showFailure));

const breaker = circuitBreaker(handleAll, { halfOpenAfter: 60_000, breaker: new ConsecutiveBreaker(2) });
const service = failing(9);
for (let call = 0; call < 3; call++) console.log(await breaker.execute(service).catch(showFailure));
const never = () => new Promise(() => {});
console.log(await timeout(5, TimeoutStrategy.Aggressive).execute(never).catch(showFailure));
