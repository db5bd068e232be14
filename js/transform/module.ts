// Turns an ES module into the body of a generator function. The generator's first step hoists declarations and hands
// out a getter for each export; its second runs the module. Each use of an import reads such a getter, which keeps
// bindings live and lets cycles behave as the specification says.
import type { AnyNode, Identifier, Program } from "acorn";
import type { Edits } from "./edits.ts";
import type { ModuleInterface } from "../core/modules/interface.ts";
import { ModuleSyntax } from "./module-syntax.ts";
import { DEFAULT_EXPORT, IMPORTS, SCOPE } from "./names.ts";
import { allowTypeImports, dropDefaultType } from "./type-imports.ts";
import { isUsing, OPEN_RESOURCES } from "./using.ts";
import type { Path, Scope } from "./walk.ts";

const IMPORT_BY_REQUIRE = /\bimport\s+[\w$\xaa-\ufefe]+\s*=\s*require\s*\(/;

/** Whether an identifier stands for a variable, and not for a property, a label or a part of an import or export. */
function isVariable({ key, parent }: Path): boolean {
  const owner = parent?.node as AnyNode;
  if (key === "property" || key === "key") return "computed" in owner && owner.computed;
  return key !== "label" && key !== "meta" && key !== "exported" && !owner.type.endsWith("Specifier");
}

function isShorthand({ key, parent }: Path): boolean {
  const property = key === "left" && parent?.node.type === "AssignmentPattern" ? parent.parent : parent;
  return property?.node.type === "Property" && property.node.shorthand;
}

/** There, an opening parenthesis would continue a previous line that has no semicolon. */
function startsListedStatement(path: Path): boolean {
  for (let outer = path.parent; outer?.node.start === path.node.start; outer = outer.parent) {
    if (outer.node.type !== "ExpressionStatement") continue;
    return Array.isArray(outer.parent?.node[outer.key as keyof AnyNode]);
  }
  return false;
}

function toAscii(code: string): string {
  return code.replace(/[^ -~]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

export class ModuleRewriter {
  readonly #syntax: ModuleSyntax;
  /** Identifiers that have an import's name. Whether each is shadowed is known only at the end. */
  readonly #candidates: Path<Identifier>[] = [];
  #isAsync = false;
  #callsEval = false;

  constructor(
    private readonly program: Program,
    private readonly edits: Edits,
  ) {
    this.#syntax = new ModuleSyntax(program, edits);
  }

  visit(path: Path): void {
    const { node, scope } = path;
    if (node.type === "Identifier") {
      if (this.#syntax.imports.has(node.name) && isVariable(path)) this.#candidates.push(path as Path<Identifier>);
      if (node.name === "eval" && path.key === "callee") this.#callsEval = true;
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      this.edits.replace(node.meta, SCOPE);
    } else if (!scope.isInFunction) {
      if (node.type === "AwaitExpression") this.#markWait(node, node.argument);
      if (node.type === "ForOfStatement" && node.await) this.#markWait(node, node.right);
      if (isUsing(node) && node.kind === "await using") this.#isAsync = true;
    }
  }

  /** Notes the place as the module begins to wait, so that a wait that never ends can be pointed out. */
  #markWait(wait: AnyNode, value: AnyNode): void {
    this.#isAsync = true;
    this.edits.report(wait, value, "wait");
  }

  /** Returns the local names of the imports that are used. */
  #redirectImports(): Set<string> {
    const used = new Set<string>();
    for (const path of this.#candidates) {
      const { node, key, scope } = path;
      if (scope.declares(node.name)) continue;
      used.add(node.name);
      const read = `${IMPORTS}.${node.name}`;
      if (isShorthand(path)) {
        this.edits.replace(node, `${node.name}:${read}`);
      } else if ((key === "callee" || key === "tag") && path.parent?.node.type !== "NewExpression") {
        this.edits.replace(node, `${startsListedStatement(path) ? ";" : ""}(0,${read})`);
      } else {
        this.edits.replace(node, read);
      }
    }
    return used;
  }

  /** @param typeScript The source before its types were stripped, if it had any. */
  finish(top: Scope, typeScript: string | undefined): { prologue: string; interface: string } {
    const { requests, imports, reexports, stars, exports, hasNamelessFunction } = this.#syntax;
    const used = this.#redirectImports();
    if (typeScript !== undefined) {
      allowTypeImports(this.#syntax, used, typeScript, this.edits.source.text);
      dropDefaultType(this.#syntax, top, typeScript, this.edits);
    }

    for (const [local, names] of exports) {
      const imported = imports.get(local);
      for (const alias of names) {
        if (imported !== undefined) reexports.push({ ...imported, alias });
      }
      if (local !== DEFAULT_EXPORT && !top.declares(local)) exports.delete(local);
    }

    const getters = [...exports.keys()].map((local) => `()=>${local}`);
    // TypeScript's `import x = require()` has become a plain call.
    const needsRequire = IMPORT_BY_REQUIRE.test(typeScript ?? "") && !top.declares("require");
    const prologue = [
      needsRequire ? `const require=${SCOPE}.createRequire();` : "",
      // Code given to eval() is not rewritten, and finds the imports this way.
      this.#callsEval ? `with(${IMPORTS})` : "",
      `return 1?${this.#isAsync ? "async " : ""}function*(){"use strict";`,
      this.program.body.some(isUsing) ? OPEN_RESOURCES : "",
      `${SCOPE}.provide([${getters}]${hasNamelessFunction ? `,${DEFAULT_EXPORT}` : ""});yield;`,
    ];
    const described: ModuleInterface = {
      requests,
      imports: [...imports.values()],
      reexports,
      stars,
      exports: [...exports.values()],
      isAsync: this.#isAsync,
    };
    return { prologue: toAscii(prologue.join("")), interface: JSON.stringify(described) };
  }
}
