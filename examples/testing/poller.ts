import { setTimeout as sleep } from "node:timers/promises";

/** Tries again after 1 s, then after 2 s, and so on. */
export async function retry<Result>(attempt: () => Result): Promise<Result> {
  for (let delay = 1000; ; delay *= 2) {
    try {
      return attempt();
    } catch {
      await sleep(delay);
    }
  }
}

export function startPolling(poll: () => void): { stop(): void } {
  const timer = setInterval(poll, 1000);
  return { stop: () => clearInterval(timer) };
}
