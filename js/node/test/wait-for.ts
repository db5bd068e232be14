// t.waitFor(), on timers that mock.timers does not reach.
import { validateFunction, validateObject } from "../../core/internal/validate.ts";
import { setTimeout, type Timeout } from "../../core/timers/timeout.ts";
import { validateDuration } from "./options.ts";

export function waitFor(condition: unknown, options: unknown, isTestOver: () => boolean): Promise<unknown> {
  validateFunction(condition, "condition");
  validateObject(options, "options");
  const { interval = 50, timeout = 1000 } = options as Record<string, unknown>;
  validateDuration(interval, "options.interval");
  validateDuration(timeout, "options.timeout");

  const { promise, resolve, reject } = Promise.withResolvers();
  // Made here, where its stack has the user's line.
  const timedOut = new Error("waitFor() timed out");
  let retry: Timeout | undefined;
  let isLate = false;
  const deadline = setTimeout(() => {
    isLate = true;
    retry?.close();
    reject(timedOut);
  }, timeout);

  const attempt = async (): Promise<void> => {
    try {
      resolve(await condition());
      deadline.close();
    } catch (error) {
      timedOut.cause = error;
      if (isTestOver()) deadline.close();
      else if (!isLate) retry = setTimeout(attempt, interval);
    }
  };
  void attempt();
  return promise;
}
