// rxjs: a debounced type-ahead over an EventEmitter, polling with retry, and scheduler order.
import { EventEmitter } from "node:events";
import {
  asapScheduler,
  asyncScheduler,
  bufferCount,
  debounceTime,
  defer,
  distinctUntilChanged,
  firstValueFrom,
  fromEvent,
  interval,
  lastValueFrom,
  map,
  merge,
  NEVER,
  observeOn,
  of,
  queueScheduler,
  retry,
  switchMap,
  take,
  throwError,
  timeout,
  timer,
  toArray,
  type Observable,
} from "rxjs";

const input = new EventEmitter();
const hits: Observable<string> = fromEvent(input, "text").pipe(
  debounceTime(15),
  distinctUntilChanged(),
  switchMap((text) => timer(5).pipe(map(() => `results for ${text}`))),
);
for (const burst of [
  ["t", "ti", "tick"],
  ["tickl", "tickloop"],
]) {
  const next = firstValueFrom(hits);
  for (const text of burst) input.emit("text", text);
  console.log(await next);
}
console.log("listeners left:", input.listenerCount("text"));

console.log(await lastValueFrom(interval(5).pipe(take(6), bufferCount(3), toArray())));

let calls = 0;
const poll = defer(() => (++calls < 3 ? throwError(() => new Error("busy")) : of("ready")));
console.log(await firstValueFrom(poll.pipe(retry({ count: 5, delay: (_, n) => timer(n * 5) }))), calls);
await firstValueFrom(NEVER.pipe(timeout(10))).catch((error: Error) => console.log(error.name));

console.log(
  await lastValueFrom(
    merge(
      of("async").pipe(observeOn(asyncScheduler)),
      of("asap").pipe(observeOn(asapScheduler)),
      of("queue").pipe(observeOn(queueScheduler)),
    ).pipe(toArray()),
  ),
);
