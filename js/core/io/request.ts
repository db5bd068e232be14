// The script's side of work that is done off the loop's thread. The native half is src/io/requests.hpp.
import { noteHandleOpened } from "../diagnostics/handles.ts";
import { SafeMap } from "../internal/primordials.ts";
import { dispatch } from "../loop/dispatch.ts";

/** `error` is what the work threw. A failure that the system reports is usually part of the result. */
export type Completion<Result> = (error: Error | null, result: Result) => void;

const waiting = new SafeMap<number, Completion<never>>();

/** Call it at once, with what a binding returned. `complete` is called from the loop, as a callback of its own. */
export function whenComplete<Result>(request: Pending<Result>, complete: Completion<Result>): void {
  waiting.set(request, complete);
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
  const complete = waiting.get(id);
  waiting.delete(id);
  if (complete !== undefined) dispatch(complete, [error, result], false);
}
