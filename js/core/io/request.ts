// The script's side of work that is done off the loop's thread. The native half is src/io/requests.hpp.
import { type Context, current } from "../async/current.ts";
import { noteHandleOpened } from "../diagnostics/handles.ts";
import { adoptEngineError } from "../errors/stack.ts";
import { SafeMap } from "../internal/primordials.ts";
import { dispatch } from "../loop/dispatch.ts";

/** `error` is what the work threw. A failure that the system reports is usually part of the result. */
export type Completion<Result> = (error: Error | null, result: Result) => void;

const waiting = new SafeMap<number, { complete: Completion<never>; context: Context }>();

/** Call it at once, with what a binding returned. `complete` is called from the loop, as a callback of its own. */
export function whenComplete<Result>(request: Pending<Result>, complete: Completion<Result>): void {
  waiting.set(request, { complete, context: current.context ?? undefined });
  noteHandleOpened(request);
}

/** The same, as a promise. */
export function resultOf<Result>(request: Pending<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    whenComplete(request, (error, result) => (error === null ? resolve(result) : reject(error)));
  });
}

/** What C++ calls as each request completes. */
export function receiveResult(id: number, error: Error | null, result: unknown): void {
  const request = waiting.get(id);
  if (request === undefined) return;
  waiting.delete(id);
  current.context = request.context;
  dispatch(request.complete, [adoptEngineError(error), result], false);
}
