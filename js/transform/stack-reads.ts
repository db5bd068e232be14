// The engine gives each error a `stack` in a form of its own, and has no hook to change it. So wherever a source reads
// a property of that name, the object first passes through js/core/errors/stack.ts.
import type { AnyNode, CallExpression, MemberExpression, ObjectPattern } from "acorn";
import type { Edits } from "./edits.ts";
import { SCOPE, TEMPORARY } from "./names.ts";
import type { Path } from "./walk.ts";

function namesStack(key: AnyNode, computed: boolean): boolean {
  return key.type === "Literal"
    ? key.value === "stack"
    : !computed && key.type === "Identifier" && key.name === "stack";
}

/** Finds "stack" as a value, as in a list of the properties to copy, and not as in `error["stack"]`. */
const STACK_AS_VALUE = /[^[]["']stack["']|["']stack["']\s*,/;
const LISTINGS = new Set(["getOwnPropertyNames", "getOwnPropertyDescriptors", "ownKeys"]);

/** In such a source, any variable that is used as a key may hold the name. */
export function holdsStackName(text: string): boolean {
  return STACK_AS_VALUE.test(text);
}

function passThrough(edits: Edits, value: AnyNode): void {
  const isList = value.type === "SequenceExpression";
  edits.wrap(value, ` ${SCOPE}.traced(${isList ? "(" : ""}`, isList ? "))" : ")");
}

/** In `new a.stack.B()`, a call around `a` would become what is constructed. */
function isConstructed(path: Path): boolean {
  let outer = path;
  while ((outer.key === "object" || outer.key === "tag") && outer.parent) outer = outer.parent;
  return outer.key === "callee" && outer.parent?.node.type === "NewExpression";
}

/** Whether `?.` can cut this expression short, along with the rest of its chain. */
function mayShortCircuit(expression: AnyNode): boolean {
  let link = expression;
  while (link.type === "MemberExpression" || link.type === "CallExpression") {
    if (link.optional) return true;
    link = link.type === "MemberExpression" ? link.object : link.callee;
  }
  return false;
}

export function rewriteStackMember(edits: Edits, path: Path<MemberExpression>, anyVariable: boolean): void {
  const { node, key, parent } = path;
  const isSuspect = anyVariable && node.computed && node.property.type === "Identifier";
  if (!isSuspect && !namesStack(node.property, node.computed)) return;
  if (node.object.type === "Super" || isConstructed(path)) return;
  if (key === "left" && parent?.node.type === "AssignmentExpression" && parent.node.operator === "=") return;
  // The call would end the chain, so that in `a?.b.stack` a missing `a` would throw.
  if (!node.optional && mayShortCircuit(node.object)) return;
  passThrough(edits, node.object);
}

function mentionsStack(argument: AnyNode | null): boolean {
  if (argument?.type === "ArrayExpression") return argument.elements.some(mentionsStack);
  return argument?.type === "Literal" && argument.value === "stack";
}

/** A call may read the stack of its first argument if it lists every property, or if a later argument names it. */
export function rewriteReflection(edits: Edits, { callee, arguments: [first, ...rest] }: CallExpression): void {
  if (first === undefined || first.type === "SpreadElement") return;
  const method = callee.type === "MemberExpression" && callee.property.type === "Identifier" && callee.property.name;
  if ((method && LISTINGS.has(method)) || rest.some(mentionsStack)) passThrough(edits, first);
}

/** Whether a rest parameter could stand where this one does. */
function canTakeRest({ source }: Edits, parameter: AnyNode, { parent }: Path): boolean {
  const isSetter = parent !== undefined && "kind" in parent.node && parent.node.kind === "set";
  return !isSetter && source.text[source.skipTrivia(parameter.end)] === ")";
}

export function rewriteStackPattern(edits: Edits, { node, key, parent }: Path<ObjectPattern>): void {
  if (!node.properties.some((part) => part.type === "Property" && namesStack(part.key, part.computed))) return;
  const owner = parent?.node;
  if (owner?.type === "VariableDeclarator" && owner.init) passThrough(edits, owner.init);
  if (owner?.type === "AssignmentExpression" && key === "left") passThrough(edits, owner.right);
  if (owner?.type === "CatchClause") {
    // catch (value) { try { throw traced(value) } catch (PATTERN) BODY }
    const before = `catch(${TEMPORARY}){try{throw ${SCOPE}.traced(${TEMPORARY})}`;
    edits.wrap(owner, before, "}");
  }
  if (key === "params" && canTakeRest(edits, node, parent as Path)) {
    // No array has this property, so the default applies.
    edits.wrap(node, `${TEMPORARY},...{${TEMPORARY}:`, `=${SCOPE}.traced(${TEMPORARY})}`);
  }
}
