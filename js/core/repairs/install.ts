// Faults of the engine that tickloop repairs. Each file of this folder says what is wrong, and in which versions.
// js/transform/repairs.ts has those of its parser.
import { replaceBuiltIn } from "../internal/disguise.ts";
import { apply, defineLazy } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import defer * as iteration from "./async-iteration.ts";
import defer * as disposables from "./disposable-stack.ts";
import defer * as promises from "./promise-finally.ts";

export function repairEngine(): void {
  const Stack = AsyncDisposableStack;
  defineLazy(globalThis, "AsyncDisposableStack", () => disposables.repairUse(Stack));

  const original = Array.fromAsync;
  const statics = {
    fromAsync(items: unknown, ...rest: unknown[]): unknown {
      return apply(original, this, [iteration.asAsyncIterable(items) ?? items, rest[0], rest[1]]);
    },
  };
  replaceBuiltIn(Array, "fromAsync", statics.fromAsync);

  if (settings.engineVersion >= "2.52") {
    const methods = {
      finally(onFinally: unknown): unknown {
        return promises.promiseFinally(this, onFinally);
      },
    };
    replaceBuiltIn(Promise.prototype, "finally", methods.finally);
  }
}
