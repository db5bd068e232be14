// What must be known of an async function, or of a module's top level, before any of it is rewritten.
import type { AnyNode } from "acorn";
import { boundNames, forEachChild, isFunction, type Path } from "./walk.ts";

export interface Survey {
  /** The offsets at which it can be suspended, in order. */
  readonly suspensions: number[];
  /** For each variable that holds what is awaited, the first await that names it. */
  readonly awaitedVariables: Map<string, AnyNode>;
  readonly namesOfVars: Set<string>;
}

function suspends(node: AnyNode): boolean {
  if (node.type === "ForOfStatement") return node.await;
  if (node.type === "VariableDeclaration") return node.kind === "await using";
  return node.type === "AwaitExpression" || node.type === "YieldExpression";
}

/** The variables in `await a`, `await a.catch(f)` and `await Promise.all([a, ...b])`. */
function variablesOf(operand: AnyNode | null): string[] {
  switch (operand?.type) {
    case "Identifier":
      return [operand.name];
    case "SpreadElement":
      return variablesOf(operand.argument);
    case "ArrayExpression":
      return operand.elements.flatMap(variablesOf);
    case "CallExpression": {
      const { callee } = operand;
      if (callee.type !== "MemberExpression" || callee.object.type !== "Identifier") return [];
      if (callee.object.name === "Promise") return operand.arguments.flatMap(variablesOf);
      const isChained = callee.property.type === "Identifier" && /^(then|catch|finally)$/.test(callee.property.name);
      return isChained ? [callee.object.name] : [];
    }
    default:
      return [];
  }
}

export function survey(body: AnyNode): Survey {
  const found: Survey = { suspensions: [], awaitedVariables: new Map(), namesOfVars: new Set() };
  const pending = [body];
  const visitLater = (child: AnyNode): void => void pending.push(child);
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (isFunction(node)) continue;
    if (suspends(node)) found.suspensions.push(node.start);
    if (node.type === "AwaitExpression") {
      // The walk goes from the last node to the first.
      for (const name of variablesOf(node.argument)) found.awaitedVariables.set(name, node);
    }
    if (node.type === "VariableDeclaration" && node.kind === "var") {
      for (const name of node.declarations.flatMap(({ id }) => boundNames(id))) found.namesOfVars.add(name);
    }
    forEachChild(node, visitLater);
  }
  found.suspensions.sort((left, right) => left - right);
  return found;
}

function keyName(key: AnyNode, isComputed: boolean): string {
  if (key.type === "Literal") return `${key.value}`;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !isComputed ? key.name : "";
}

/** What a stack calls the function, as far as its surroundings tell. */
export function functionName({ node, key, parent }: Path): string {
  if (isFunction(node) && node.id) return node.id.name;
  const owner = parent?.node;
  switch (owner?.type) {
    case "VariableDeclarator":
      return keyName(owner.id, false);
    case "AssignmentExpression":
    case "AssignmentPattern": {
      const { left } = owner;
      return left.type === "MemberExpression" ? keyName(left.property, left.computed) : keyName(left, false);
    }
    case "Property":
    case "PropertyDefinition":
    case "MethodDefinition":
      return key === "value" ? keyName(owner.key, owner.computed) : "";
    case "ExportDefaultDeclaration":
      return "default";
    default:
      return "";
  }
}

/** At the top of a function, a name may be declared by two functions, or by a function and `var`. In a block it may not. */
export function fitsInBlock(statements: AnyNode[], { namesOfVars }: Survey): boolean {
  const names = new Set(namesOfVars);
  for (let statement of statements) {
    while (statement.type === "LabeledStatement") statement = statement.body;
    if (statement.type !== "FunctionDeclaration" || !statement.id) continue;
    if (names.has(statement.id.name)) return false;
    names.add(statement.id.name);
  }
  return true;
}
