// Rewrites a unit so that it calls the language's own methods, whatever a script has put in their place. Built-ins and
// the npm packages in them can then be written in ordinary style. js/core/internal/originals.ts is the other half.
//
//     Math.floor(x)              $originals.Math.floor.value(x)
//     Array.prototype.slice      ($originals.ArrayPrototype.slice?.value)
//     list.map(f)                $guard.map(list).map(f)
//     [...list]                  [...$guard.iterable(list)]
//     new Set(list)              new ($guard.setClass(Set))($guard.iterable(list))
//     ([key]) => key             ($array0) => { var [key] = $guard.iterable($array0); return key; }
//
// A method that the receiver has from anywhere but a standard prototype, such as a user's subclass, is called as usual.
// Accessors, such as a map's `size`, are not covered, nor is the `then` that the engine calls to adopt a promise.
import { parse } from "acorn";
import MagicString from "magic-string";
import { Guards } from "./guards.mjs";
import { holdersBehind, isTypedArrayClass, needsReceiver } from "./standard-library.mjs";

/** @typedef {import("acorn").AnyNode} Node */

/**
 * Code that a patch would still reach.
 * @typedef {object} Gap
 * @property {string} code
 * @property {string} advice
 * @property {boolean} isFault It is wrong even if no script patches anything.
 */

const TAKES_ITERABLE =
  /^(\w*Array\.from|Object\.fromEntries|(Object|Map)\.groupBy|Promise\.(all|allSettled|any|race))$/;
const COLLECTION = /^(Weak)?(Map|Set)$/;
const DEFINES_PROPERTY = /\bdefine(Hidden|Lazy|Property)$/;
const FUNCTION = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/;
const PATTERN = /^(ArrayPattern|ObjectPattern|AssignmentPattern|RestElement|Property)$/;

/** @param {Node} node @returns {Node[]} */
function childrenOf(node) {
  return Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === "string");
}

/** @param {Node} node @returns {Node[]} The parts of a pattern, without its defaults and keys. */
function partsOf(node) {
  if (node.type === "AssignmentPattern") return [node, ...partsOf(node.left)];
  if (node.type === "Property") return [node, ...partsOf(node.value)];
  return PATTERN.test(node.type) ? [node, ...childrenOf(node).flatMap(partsOf)] : [node];
}

/** @param {Node} node @returns {Node[]} The names and patterns that it declares. */
function targetsOf(node) {
  if (node.type === "CatchClause") return node.param ? [node.param] : [];
  return [...("id" in node && node.id ? [node.id] : []), ...("params" in node ? node.params : [])];
}

/** @param {Node} node @param {Set<string>} names */
function collectDeclared(node, names) {
  for (const part of targetsOf(node).flatMap(partsOf)) if (part.type === "Identifier") names.add(part.name);
  for (const child of childrenOf(node)) collectDeclared(child, names);
  return names;
}

/** The part of `node` that the language iterates, if any. @param {Node} node @param {Node} parent */
function iteratedPart(node, parent) {
  switch (node.type) {
    case "ForOfStatement":
      return node.right;
    case "SpreadElement":
      return parent.type === "ObjectExpression" ? undefined : node.argument;
    case "YieldExpression":
      return node.delegate ? node.argument : undefined;
    case "VariableDeclarator":
      return node.id.type === "ArrayPattern" ? node.init : undefined;
    default:
      return undefined;
  }
}

/** @param {Node} member @param {Node} parent */
function isWrittenTo(member, parent) {
  if (parent.type === "AssignmentExpression") return parent.left === member;
  return parent.type === "UnaryExpression" && parent.operator === "delete";
}

/** Nodes are rewritten innermost first. */
class Hardener {
  guards = new Guards();
  /** @type {Gap[]} */
  gaps = [];
  #temporaries = 0;

  /** @param {string} code @param {Node} program */
  constructor(code, program) {
    this.text = new MagicString(code);
    // esbuild renames a local that would hide a global which the unit uses, so no scopes need following.
    this.declared = collectDeclared(program, new Set());
  }

  /** @param {Node} node */
  sourceOf(node) {
    return this.text.original.slice(node.start, node.end);
  }

  /** The text of an expression such as `Map` or `Map.prototype`, unless it starts at a local. @param {Node} node */
  globalPath(node) {
    const path = node.type === "Identifier" || node.type === "MemberExpression" ? this.sourceOf(node) : "";
    return /^\w+(\.\w+)?$/.test(path) && !this.declared.has(path.split(".")[0]) ? path : "";
  }

  /** @param {Node} node @param {string} advice */
  report(node, advice, isFault = false) {
    this.gaps.push({ code: this.sourceOf(node).split("\n")[0], advice, isFault });
  }

  /** @param {Node} node @param {string} before @param {string} after */
  wrap(node, before, after) {
    this.text.prependRight(node.start, before).appendLeft(node.end, after);
  }

  /** @param {Node | null | undefined} node */
  guardIteration(node) {
    if (node && node.type !== "SpreadElement") this.wrap(node, ` ${this.guards.iterable()}(`, ")");
  }

  /** The standard holder that gives `object` its method `name`, if that is plain to see. @param {Node} object @param {string} name */
  holderOf(object, name) {
    return holdersBehind(this.globalPath(object)).find((holder) => holder.methods.has(name));
  }

  /** @param {import("acorn").MemberExpression} member @param {Node} parent */
  guardMember(member, parent) {
    const { object, property, computed } = member;
    const isCalled = parent.type === "CallExpression" && parent.callee === member;
    const isQuoted = property.type === "Literal" && /^["'][a-z]\w*["']$/i.test(this.sourceOf(property));
    const name = isQuoted ? String(property.value) : this.sourceOf(property);
    if (computed && !isQuoted) {
      if (isCalled && /^Symbol\.(iterator|asyncIterator)$/.test(name) && object.type !== "Super")
        this.guardIteration(object);
      else if (holdersBehind(this.globalPath(object)).length > 0) this.report(member, "name the method");
      return;
    }
    const holder = this.holderOf(object, name);
    if (holder && isWrittenTo(member, parent)) {
      this.report(parent, "use replaceStandard()", true);
    } else if (holder && !(isCalled && needsReceiver(holder))) {
      const descriptor = this.guards.descriptor(holder.id, name);
      this.text.update(member.start, member.end, isCalled ? `${descriptor}.value` : `(${descriptor}?.value)`);
    } else if (isCalled && object.type !== "Super") {
      if (name === "matchAll") this.report(member, "call exec() in a loop");
      const guard = this.guards.receiver(name);
      if (guard) this.wrap(object, ` ${guard}(`, ")");
    }
  }

  /** `const { floor } = Math` @param {import("acorn").ObjectPattern} pattern @param {Node} object */
  guardDestructuring({ properties }, object) {
    const names = properties.map((part) => (part.type === "Property" && !part.computed ? this.sourceOf(part.key) : ""));
    if (!names.some((name) => this.holderOf(object, name))) return;
    if (names.includes("")) return this.report(object, "name each method");
    const values = names.map((name) => {
      const holder = this.holderOf(object, name);
      const original = holder && `${this.guards.descriptor(holder.id, name)}?.value`;
      return `${name}: ${original ?? `${this.sourceOf(object)}${/^\w/.test(name) ? `.${name}` : `[${name}]`}`}`;
    });
    this.text.update(object.start, object.end, `{${values}}`);
  }

  /** @param {import("acorn").CallExpression} call */
  guardCall(call) {
    const [first, second] = call.arguments;
    if (TAKES_ITERABLE.test(this.globalPath(call.callee))) this.guardIteration(first);
    const key = second?.type === "Literal" ? String(second.value) : "";
    if (key && this.holderOf(first, key) && DEFINES_PROPERTY.test(this.sourceOf(call.callee))) {
      this.report(call, "use replaceStandard()", true);
    }
  }

  /** @param {import("acorn").NewExpression} construction */
  guardConstruction({ callee, arguments: [first] }) {
    const type = this.globalPath(callee);
    if (first === undefined || first.type === "Literal" || first.type === "BinaryExpression") return;
    if (COLLECTION.test(type)) this.wrap(callee, `(${this.guards.collection(type)}(`, "))");
    if (COLLECTION.test(type) || isTypedArrayClass(type) || type === "AggregateError") this.guardIteration(first);
  }

  /**
   * An array pattern in a parameter, in the head of a loop or in another pattern has no expression to wrap. This puts
   * a name in its place, and gives the declarators that take that apart, outermost first.
   * @param {Node[]} targets
   * @param {Node} [except]
   */
  extractPatterns(targets, except) {
    const parts = targets.flatMap(partsOf);
    // What is evaluated later in the targets might read the names that the pattern binds.
    const evaluated = parts.filter(
      (part) => part.type === "AssignmentPattern" || ("computed" in part && part.computed),
    );
    const declarators = [];
    for (const pattern of parts.filter((part) => part.type === "ArrayPattern" && part !== except).reverse()) {
      if (evaluated.some((part) => part.end > pattern.start)) {
        this.report(pattern, "take the array apart in a declaration of its own");
        continue;
      }
      const name = `$array${this.#temporaries++}`;
      declarators.unshift(`${this.text.slice(pattern.start, pattern.end)} = ${this.guards.iterable()}(${name})`);
      this.text.overwrite(pattern.start, pattern.end, ` ${name} `);
    }
    return declarators.join(", ");
  }

  /** @param {import("acorn").Function} fn */
  guardParameters({ params, body }) {
    const declarators = this.extractPatterns(params);
    if (!declarators) return;
    if (body.type === "BlockStatement") this.text.appendLeft(body.start + 1, `var ${declarators};`);
    else this.wrap(body, `{ var ${declarators}; return `, "; }");
  }

  /** @param {import("acorn").VariableDeclaration} declaration @param {Node} parent */
  guardDeclaration(declaration, parent) {
    const isLoopHead =
      (parent.type === "ForOfStatement" || parent.type === "ForInStatement") && parent.left === declaration;
    if (isLoopHead) return;
    for (const { id, init, end } of declaration.declarations) {
      if (id.type === "ObjectPattern" && init) this.guardDestructuring(id, init);
      const declarators = this.extractPatterns([id], id);
      if (declarators) this.text.appendLeft(end, `, ${declarators}`);
    }
  }

  /** @param {import("acorn").ForOfStatement} loop */
  guardLoopHead({ left, body }) {
    if (left.type !== "VariableDeclaration") return this.reportPatterns(left);
    const declarators = this.extractPatterns([left.declarations[0].id]);
    if (declarators) this.wrap(body, `{ ${left.kind} ${declarators}; `, "}");
  }

  /** @param {import("acorn").AssignmentExpression} assignment @param {Node} parent */
  guardAssignment({ left, right }, parent) {
    // The value of the assignment would be the guard's, so it must have no use.
    const isGuarded = left.type === "ArrayPattern" && parent.type === "ExpressionStatement";
    if (isGuarded) this.guardIteration(right);
    this.reportPatterns(left, isGuarded ? left : undefined);
  }

  /** @param {Node} target @param {Node} [except] */
  reportPatterns(target, except) {
    for (const part of partsOf(target)) {
      if (part.type === "ArrayPattern" && part !== except) this.report(part, "take the array apart in a declaration");
    }
  }

  /** An implicit constructor spreads its arguments. @param {import("acorn").ClassBody} members */
  addConstructor({ body, start }) {
    if (body.some((member) => member.type === "MethodDefinition" && member.kind === "constructor")) return;
    this.text.appendLeft(start + 1, `constructor(...args) { super(...${this.guards.iterable()}(args)); }`);
  }

  /** A namespace that is passed on, or given another name, cannot be followed. @param {Node} node @param {Node} parent */
  checkEscape(node, parent) {
    if (!/^(JSON|Math|Reflect)$/.test(this.globalPath(node)) || parent.type === "MemberExpression") return;
    if (parent.type === "VariableDeclarator" && parent.id.type === "ObjectPattern") return;
    if (parent.type === "CallExpression" && this.sourceOf(parent.callee) === "replaceStandard") return;
    this.report(parent, "call its methods by their full names");
  }

  /** @param {Node} node @param {Node} parent */
  visit(node, parent) {
    for (const child of childrenOf(node)) this.visit(child, node);
    this.guardIteration(iteratedPart(node, parent));
    if (node.type === "Identifier") this.checkEscape(node, parent);
    else if (node.type === "MemberExpression") this.guardMember(node, parent);
    else if (node.type === "CallExpression") this.guardCall(node);
    else if (node.type === "NewExpression") this.guardConstruction(node);
    else if (node.type === "VariableDeclaration") this.guardDeclaration(node, parent);
    else if (node.type === "AssignmentExpression") this.guardAssignment(node, parent);
    else if (node.type === "ForOfStatement") this.guardLoopHead(node);
    else if (node.type === "ClassBody" && "superClass" in parent && parent.superClass) this.addConstructor(node);
    else if (FUNCTION.test(node.type)) this.guardParameters(/** @type {import("acorn").Function} */ (node));
  }
}

/**
 * @param {string} code A function body as esbuild prints it, with no optional chains, which wrapping would cut in two.
 * @returns {{ code: string, gaps: Gap[] }}
 */
export function harden(code) {
  const program = parse(code, { ecmaVersion: "latest", preserveParens: true });
  const hardener = new Hardener(code, program);
  hardener.visit(program, program);
  return { code: `${hardener.guards}\n${hardener.text}`, gaps: hardener.gaps };
}
