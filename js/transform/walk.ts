// Visits a syntax tree and works out its scopes. It keeps its own list of work, so no tree is too deep for it.
import type { AnyNode, MemberExpression, Pattern, Program } from "acorn";

export class Scope {
  #names: Set<string> | undefined;
  /** Where `var` declares. */
  readonly hoisting: Scope;

  constructor(
    readonly outer?: Scope,
    kind: "block" | "function" = "block",
  ) {
    this.hoisting = outer === undefined || kind === "function" ? this : outer.hoisting;
  }

  declare(pattern: Pattern): void {
    this.#names ??= new Set();
    for (const name of boundNames(pattern)) this.#names.add(name);
  }

  /** Complete only once the whole tree has been walked, since declarations hoist. */
  declares(name: string): boolean {
    for (let scope: Scope | undefined = this; scope !== undefined; scope = scope.outer) {
      if (scope.#names?.has(name)) return true;
    }
    return false;
  }
}

/** A node, with the way to it. */
export interface Path<Kind extends AnyNode = AnyNode> {
  readonly node: Kind;
  /** The parent's field that holds the node. */
  readonly key: string;
  readonly parent: Path | undefined;
  readonly scope: Scope;
  /** The nearest function or static block around the node, or else the program. */
  readonly owner: AnyNode;
}

export type FunctionNode = Extract<AnyNode, { params: Pattern[] }>;

export function isFunction(node: AnyNode): node is FunctionNode {
  const { type } = node;
  return type === "ArrowFunctionExpression" || type === "FunctionExpression" || type === "FunctionDeclaration";
}

/** Whether the node is `something.name`. */
export function isProperty(node: AnyNode, name: string): node is MemberExpression {
  if (node.type !== "MemberExpression" || node.computed) return false;
  return node.property.type === "Identifier" && node.property.name === name;
}

/** A loop together with its labels, which must stay next to it. */
export function withLabels(loop: Path): AnyNode {
  let outer = loop;
  while (outer.parent?.node.type === "LabeledStatement") outer = outer.parent;
  return outer.node;
}

export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => boundNames(part.type === "Property" ? part.value : part));
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    default:
      return [];
  }
}

/** Records what a node declares, by the rules of strict code, and returns the scope of its children. */
function enter({ node, scope, parent }: Path): Scope {
  if ((node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") && node.id) scope.declare(node.id);
  switch (node.type) {
    case "VariableDeclaration":
      for (const { id } of node.declarations) (node.kind === "var" ? scope.hoisting : scope).declare(id);
      return scope;
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return declaring(new Scope(scope, "function"), [node.id, ...node.params]);
    case "ClassExpression":
      return declaring(new Scope(scope), [node.id]);
    case "CatchClause":
      return declaring(new Scope(scope), [node.param]);
    case "BlockStatement":
      // A function's parameters cannot see the variables of its body.
      return new Scope(scope, parent?.node.type.includes("Function") ? "function" : "block");
    case "StaticBlock":
      return new Scope(scope, "function");
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "SwitchStatement":
      return new Scope(scope);
    default:
      return scope;
  }
}

function declaring(scope: Scope, patterns: (Pattern | null | undefined)[]): Scope {
  for (const pattern of patterns) {
    if (pattern) scope.declare(pattern);
  }
  return scope;
}

function isNode(value: object): value is AnyNode {
  return typeof (value as AnyNode).type === "string";
}

export function forEachChild(node: AnyNode, visit: (child: AnyNode, key: string) => void): void {
  for (const key in node) {
    const child: unknown = node[key as keyof AnyNode];
    if (typeof child !== "object" || child === null) continue;
    if (!Array.isArray(child)) {
      if (isNode(child)) visit(child, key);
      continue;
    }
    for (let index = 0; index < child.length; index++) {
      if (child[index] !== null) visit(child[index], key);
    }
  }
}

/** Visits each node before its children, and returns the outermost scope, in which imports do not count. */
export function walk(program: Program, visit: (path: Path) => void): Scope {
  const top = new Scope();
  const root: Path = { node: program, key: "", parent: undefined, scope: top, owner: program };
  const pending = [root];
  let parent = root;
  let inner = top;
  let owner: AnyNode = program;
  function visitLater(node: AnyNode, key: string): void {
    const scope = key === "discriminant" ? parent.scope : inner;
    pending.push({ node, key, parent, scope, owner });
  }
  while (pending.length > 0) {
    parent = pending.pop() as Path;
    visit(parent);
    const { node } = parent;
    const { type } = node;
    if (type === "Identifier" || type === "Literal") continue;
    inner = enter(parent);
    owner = isFunction(node) || type === "StaticBlock" ? node : parent.owner;
    forEachChild(node, visitLater);
  }
  return top;
}
