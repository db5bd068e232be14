// Faults of the engine that tickloop repairs. Each file of this folder says what is wrong, and in which versions.
// js/transform/repairs.ts has those of its parser.
import { current } from "../async/current.ts";
import defer * as disposal from "../async/disposal.ts";
import defer * as carrying from "../async/promises.ts";
import { replaceBuiltIn } from "../internal/disguise.ts";
import { apply, defineLazy, hasOwn, lazyGetters } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import defer * as iteration from "./async-iteration.ts";
import defer * as disposables from "./disposable-stack.ts";
import defer * as descriptors from "./lazy-descriptors.ts";
import defer * as promises from "./promise-finally.ts";

function hideLaziness(): void {
  const original = Object.getOwnPropertyDescriptor;
  const statics = {
    getOwnPropertyDescriptor(object: unknown, key: PropertyKey): PropertyDescriptor | undefined {
      // The engine's own message would quote the next line.
      if (object === undefined || object === null) throw new TypeError("Cannot convert undefined or null to object");
      const found = original(object, key);
      const isLazy = found !== undefined && hasOwn(found, "get") && lazyGetters.has(found.get as object);
      return isLazy ? descriptors.describeLazy(object, key, found) : found;
    },
  };
  replaceBuiltIn(Object, "getOwnPropertyDescriptor", statics.getOwnPropertyDescriptor);
}

export function repairEngine(): void {
  hideLaziness();
  const Stack = AsyncDisposableStack;
  defineLazy(globalThis, "AsyncDisposableStack", () => disposables.repairUse(disposal.carryContext(Stack)));

  const original = Array.fromAsync;
  const statics = {
    fromAsync(items: unknown, ...rest: unknown[]): unknown {
      const map = current.context ? carrying.awaitedInContext(rest[0], current.context) : rest[0];
      return apply(original, this, [iteration.asAsyncIterable(items) ?? items, map, rest[1]]);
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
