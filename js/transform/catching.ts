// An error that the engine throws has a `stack` in the engine's form, and there is no hook to change that. A script can
// get hold of one only by catching it, so that is where it is converted. js/core/errors/rejections.ts sees to the ways
// of catching that can be patched at no cost.
import type { AnyNode, CallExpression, CatchClause, MemberExpression } from "acorn";
import type { Edits } from "./edits.ts";
import { SCOPE, TEMPORARY } from "./names.ts";
import { forEachChild, isProperty, type Path } from "./walk.ts";

/** After a stack overflow there may be no room for the call. */
function convert(variable: string): string {
  return `try{${SCOPE}.caught(${variable})}catch{}`;
}

/** Converting costs more than throwing does, and packages that test a value's type throw and ignore many errors. */
function mayUse(block: AnyNode, variable: string): boolean {
  const pending = [block];
  const visitLater = (child: AnyNode): void => void pending.push(child);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node.type === "Identifier" && (node.name === variable || node.name === "eval")) return true;
    forEachChild(node, visitLater);
  }
  return false;
}

function rewriteCatch(edits: Edits, clause: CatchClause): void {
  const { param, body } = clause;
  if (param?.type === "Identifier") {
    if (mayUse(body, param.name)) edits.insert(body.start + 1, convert(param.name));
  } else if (param) {
    edits.enclose(clause, `catch(${TEMPORARY}){${convert(TEMPORARY)}try{throw ${TEMPORARY}}`, "}");
  }
}

/** Whether `?.` can cut this expression short. A call around it would end the chain. */
function mayShortCircuit(expression: AnyNode): boolean {
  let link = expression;
  while (link.type === "MemberExpression" || link.type === "CallExpression") {
    if (link.optional) return true;
    link = link.type === "MemberExpression" ? link.object : link.callee;
  }
  return false;
}

/** To patch `then` itself would cost every promise the engine's fast paths. */
function rewriteThen(edits: Edits, { callee, arguments: handlers }: CallExpression): void {
  if (!isProperty(callee, "then") || callee.object.type === "Super") return;
  if (handlers.length < 2 && handlers[0]?.type !== "SpreadElement") return;
  if (callee.optional || !mayShortCircuit(callee.object)) edits.wrap(callee.object, `${SCOPE}.catching((`, "))");
}

/** A library that keeps Promise.prototype.then for later must get the one that carries async context. */
function rewriteKeptThen(edits: Edits, { node, key, parent }: Path<MemberExpression>): void {
  if (key !== "object" || !isProperty(node, "prototype") || !isProperty(parent?.node as AnyNode, "then")) return;
  const isOfPromise = !node.optional && node.object.type === "Identifier" && node.object.name === "Promise";
  if (isOfPromise && parent?.key !== "callee") edits.wrap(node, `${SCOPE}.carrying(`, ")");
}

export function rewriteCatching(edits: Edits, path: Path): void {
  const { node } = path;
  if (node.type === "CatchClause") rewriteCatch(edits, node);
  else if (node.type === "CallExpression") rewriteThen(edits, node);
  else if (node.type === "MemberExpression") rewriteKeptThen(edits, path as Path<MemberExpression>);
}
