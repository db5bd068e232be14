// Carries async context from AsyncDisposableStack's disposeAsync() to each callback, between which the engine awaits.
import { replaceBuiltIn } from "../internal/disguise.ts";
import { apply, defineHidden } from "../internal/primordials.ts";
import { type Context, current } from "./current.ts";
import defer * as promises from "./promises.ts";

type Method = (...args: unknown[]) => unknown;

/** What the callbacks of one stack share. It goes with them when they are moved to another. */
interface Disposal {
  context?: Context;
}

const disposals = new WeakMap<object, Disposal>();

/** A receiver that is no stack is left for the engine to refuse. */
function disposalOf(stack: object): Disposal {
  if (Object(stack) !== stack) return {};
  const disposal = disposals.get(stack) ?? {};
  disposals.set(stack, disposal);
  return disposal;
}

function inContextOfDisposal(stack: object, callback: unknown): unknown {
  if (typeof callback !== "function") return callback;
  const disposal = disposalOf(stack);
  return (...args: unknown[]) =>
    apply(promises.awaitedInContext(callback, disposal.context) as Method, undefined, args);
}

export function carryContext(Stack: AsyncDisposableStackConstructor): AsyncDisposableStackConstructor {
  const { adopt, defer, disposeAsync, move } = Stack.prototype;
  const methods = {
    adopt(value: unknown, release: unknown): unknown {
      return apply(adopt, this, [value, inContextOfDisposal(this, release)]);
    },
    defer(release: unknown): unknown {
      return apply(defer, this, [inContextOfDisposal(this, release)]);
    },
    disposeAsync(): unknown {
      disposalOf(this).context ??= current.context;
      return apply(disposeAsync, this, []);
    },
    move(): unknown {
      const moved: object = apply(move, this, []);
      disposals.set(moved, disposalOf(this));
      disposals.delete(this);
      return moved;
    },
  };
  for (const [name, method] of Object.entries(methods)) replaceBuiltIn(Stack.prototype, name, method);
  defineHidden(Stack.prototype, Symbol.asyncDispose, methods.disposeAsync);
  return Stack;
}
