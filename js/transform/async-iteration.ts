// What `for await` and an async generator's `yield*` read first passes through js/core/modules/async-iteration.ts.
import type { AnyNode, ForOfStatement, YieldExpression } from "acorn";
import type { Edits } from "./edits.ts";
import { SCOPE } from "./names.ts";
import type { Path } from "./walk.ts";

function passThrough(edits: Edits, iterable: AnyNode): void {
  edits.wrap(iterable, ` ${SCOPE}.iterable((`, "))");
}

function isInAsyncFunction(path: Path): boolean {
  for (let outer = path.parent; outer !== undefined; outer = outer.parent) {
    if ("async" in outer.node) return outer.node.async;
  }
  return false;
}

export function rewriteForOf(edits: Edits, node: ForOfStatement): void {
  if (node.await) passThrough(edits, node.right);
}

export function rewriteYield(edits: Edits, path: Path<YieldExpression>): void {
  const { delegate, argument } = path.node;
  if (delegate && argument && isInAsyncFunction(path)) passThrough(edits, argument);
}
