// The watch() of fs/promises.
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { validateInteger, validateObject } from "../../core/internal/validate.ts";
import defer * as warnings from "../../core/process/warnings.ts";
import defer * as aborts from "../../web/abort-listener.ts";
import defer * as streamErrors from "../stream/errors.ts";
import { booleanOption, type Encoded, toOptions, toPath } from "./arguments.ts";
import { type ChangeType, FSWatcher } from "./watch.ts";

interface Change {
  eventType: ChangeType;
  filename: Encoded;
}

export async function* iterateChanges(given: unknown, givenOptions: unknown = {}): AsyncGenerator<Change> {
  const path = toPath(given);
  validateObject(givenOptions, "options");
  const options = toOptions(givenOptions);
  const { signal, maxQueue = 2048, overflow = "ignore" } = options;
  booleanOption(options, "persistent", true);
  booleanOption(options, "recursive", false);
  validateInteger(maxQueue, "options.maxQueue");
  if (overflow !== "ignore" && overflow !== "error") {
    throw invalidArgValue("options.overflow", overflow, "must be one of: 'ignore', 'error'");
  }
  if (signal?.aborted) throw streamErrors.abortedBy(signal);

  let unread: (Change | Error)[] = [];
  let wake: (() => void) | undefined;
  function sleepUntilWoken(resolve: () => void): void {
    wake = resolve;
  }
  function queue(item: Change | Error): void {
    unread.push(item);
    wake?.();
  }
  const watcher = new FSWatcher(path, options);
  watcher.on("error", queue);
  watcher.on("change", (eventType: ChangeType, filename: Encoded) => {
    if (unread.length < maxQueue) {
      // As in Node, only a recursive watcher's changes are ordinary objects.
      queue(Object.setPrototypeOf({ eventType, filename }, options.recursive ? Object.prototype : null));
    } else if (overflow === "ignore") {
      warnings.issueWarning("fs.watch maxQueue exceeded");
    } else {
      unread = [];
      queue(codedError(Error, "ERR_FS_WATCH_QUEUE_OVERFLOW", `fs.watch() queued more than ${maxQueue} events`));
    }
  });
  const subscription =
    signal &&
    aborts.onAbort(signal, () => {
      watcher.close();
      wake?.();
    });

  try {
    for (;;) {
      if (signal?.aborted) throw streamErrors.abortedBy(signal);
      const next = unread.shift();
      if (next instanceof Error) throw next;
      if (next !== undefined) yield next;
      else await new Promise<void>(sleepUntilWoken);
    }
  } finally {
    subscription?.remove();
    watcher.close();
  }
}
