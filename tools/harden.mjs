// Rewrites a unit so that it keeps working after a script has patched the methods of Array, Map, Promise and the like.
// The core of the runtime does that by hand, with js/core/internal/primordials.ts. This is for npm packages and for the
// larger built-ins, which can then be written in ordinary style. js/core/internal/intact.ts is the other half.
//
//     list.map(f)                $intact.receiver(list, "map").map(f)
//     [...list]                  [...$intact.iterable(list)]
//     Array.prototype.slice      $intact.holder(Array.prototype).slice
//     new Set(list)              $intact.filled(new Set(), list)
//     ([key, value]) => key      ({ 0: key, 1: value }) => key
import { parse } from "acorn";

/** @typedef {import("acorn").AnyNode} Node */

/** The classes whose own methods, and whose prototypes' methods, are saved at start-up. */
export const GUARDED_CLASSES = ["Array", "Date", "Function", "Map", "Promise", "Set"];

const GUARDED_HOLDER = new RegExp(`^(${GUARDED_CLASSES.join("|")})(\\.prototype)?$`);
const TAKES_ITERABLE = /^(Array\.from|Object\.fromEntries|Promise\.(all|allSettled|any|race))$/;
const METHOD_NAMES = new Set(
  GUARDED_CLASSES.map((name) => Reflect.get(globalThis, name))
    .flatMap((type) => [type, type.prototype])
    .flatMap((holder) => Object.getOwnPropertyNames(holder)),
);

/** Changes to a text, given outermost first, at positions in the original. */
class Edits {
  /** @type {{ start: number, end: number, text: string, rank: number }[]} */
  #edits = [];

  /** @param {number} start @param {number} end @param {string} text */
  replace(start, end, text) {
    this.#edits.push({ start, end, text, rank: this.#edits.length });
  }

  /** @param {Node} node @param {string} before @param {string} after */
  wrap(node, before, after) {
    this.replace(node.start, node.start, before);
    // What ends at a position comes before what starts there, and the innermost ends first.
    this.#edits.push({ start: node.end, end: node.end, text: after, rank: -this.#edits.length });
  }

  /** @param {string} original */
  applyTo(original) {
    let result = "";
    let position = 0;
    for (const { start, end, text } of this.#edits.sort((a, b) => a.start - b.start || a.rank - b.rank)) {
      result += original.slice(position, start) + text;
      position = end;
    }
    return result + original.slice(position);
  }
}

/**
 * The part of `node` that the language iterates, if any.
 * @param {Node} node
 * @param {Node} parent
 */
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
    case "AssignmentExpression":
      return node.left.type === "ArrayPattern" ? node.right : undefined;
    default:
      return undefined;
  }
}

class Hardener {
  edits = new Edits();

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** @param {Node} node */
  textOf(node) {
    return this.code.slice(node.start, node.end);
  }

  /** @param {Node | null | undefined} node */
  guardIteration(node) {
    if (node) this.edits.wrap(node, " $intact.iterable(", ")");
  }

  /** @param {import("acorn").MemberExpression} member @param {Node} parent */
  guardMember(member, parent) {
    const { object, property, computed } = member;
    const name = this.textOf(property);
    if (parent.type === "CallExpression" && parent.callee === member) {
      if (computed || object.type === "Super" || !METHOD_NAMES.has(name)) return;
      this.edits.wrap(object, " $intact.receiver(", `, "${name}")`);
    } else if (name !== "prototype") {
      this.guardHolder(object);
    }
  }

  /** @param {Node} node */
  guardHolder(node) {
    if (GUARDED_HOLDER.test(this.textOf(node))) this.edits.wrap(node, " $intact.holder(", ")");
  }

  /**
   * In a parameter or the head of a loop there is no expression to wrap. What arrives there is an array.
   * @param {import("acorn").ArrayPattern} pattern
   */
  readByIndex(pattern) {
    if (pattern.elements.length === 0 || pattern.elements.at(-1)?.type === "RestElement") return;
    let position = pattern.start;
    for (const [index, element] of pattern.elements.entries()) {
      if (element === null) continue;
      this.edits.replace(position, element.start, `${position === pattern.start ? "{" : ","} ${index}: `);
      position = element.end;
    }
    this.edits.replace(position, pattern.end, "}");
  }

  /**
   * An implicit constructor spreads its arguments.
   * @param {import("acorn").ClassBody} members
   */
  addConstructor({ body, start }) {
    if (body.some((member) => member.type === "MethodDefinition" && member.kind === "constructor")) return;
    this.edits.replace(start, start + 1, "{ constructor(...args) { super(...$intact.iterable(args)); }");
  }

  /** @param {Node} node @param {Node} parent */
  rewrite(node, parent) {
    this.guardIteration(iteratedPart(node, parent));
    if (node.type === "MemberExpression") {
      this.guardMember(node, parent);
    } else if (node.type === "VariableDeclarator" && node.id.type === "ObjectPattern" && node.init) {
      this.guardHolder(node.init);
    } else if (node.type === "CallExpression" && TAKES_ITERABLE.test(this.textOf(node.callee))) {
      this.guardIteration(node.arguments[0]);
    } else if (node.type === "NewExpression" && /^(Map|Set)$/.test(this.textOf(node.callee)) && node.arguments[0]) {
      this.edits.replace(node.start, node.arguments[0].start, ` $intact.filled(new ${this.textOf(node.callee)}(), `);
    } else if (node.type === "ArrayPattern" && !iteratedPart(parent, parent)) {
      this.readByIndex(node);
    } else if (node.type === "ClassBody" && "superClass" in parent && parent.superClass) {
      this.addConstructor(node);
    }
  }

  /** @param {Node} node @param {Node} parent */
  visit(node, parent) {
    this.rewrite(node, parent);
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type === "string") this.visit(child, node);
    }
  }
}

/** @param {string} code A function body with no optional chains, which wrapping would cut in two. */
export function harden(code) {
  const program = parse(code, { ecmaVersion: "latest", preserveParens: true });
  const hardener = new Hardener(code);
  hardener.visit(program, program);
  const hardened = hardener.edits.applyTo(code);
  return hardened === code ? code : `var $intact = loadUnit("core/internal/intact"); ${hardened}`;
}
