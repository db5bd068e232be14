// The engine's AsyncDisposableStack.use() refuses a resource that has only Symbol.dispose, as a timer does, and does not
// wait for one that has Symbol.asyncDispose. Its defer() is sound.
// JavaScriptCore 2.50 and 2.52 need this, and 2.54 does not.
// Pinned by tests/cases/timers/async-disposable-stack.mjs.
import { apply, defineHidden } from "../internal/primordials.ts";

type Resource = Partial<AsyncDisposable & Disposable> | null | undefined;

export function repairUse(Stack: AsyncDisposableStackConstructor): AsyncDisposableStackConstructor {
  const { defer, use } = Stack.prototype;
  const methods = {
    use(resource: Resource): Resource {
      const disposeAsync = resource?.[Symbol.asyncDispose];
      const dispose = disposeAsync ?? resource?.[Symbol.dispose];
      if (typeof dispose !== "function") return apply(use, this, [resource]);
      function release(): unknown {
        const result: unknown = apply(dispose as () => unknown, resource, []);
        return dispose === disposeAsync ? result : undefined;
      }
      apply(defer, this, [release]);
      return resource;
    },
  };
  defineHidden(Stack.prototype, "use", methods.use);
  return Stack;
}
