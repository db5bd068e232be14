// Turns an ES module into the body of a generator function. The generator's first step hoists declarations and hands
// out a getter for each export; its second runs the module. Each use of an import reads such a getter, which keeps
// bindings live and lets cycles behave as the specification says.
import type { AnyNode, CallExpression, Identifier, Program } from "acorn";
import { ENTER_TOP_LEVEL, OPEN_TOP_LEVEL } from "./awaits.ts";
import type { Edits, Span } from "./edits.ts";
import type { ModuleInterface } from "../core/modules/interface.ts";
import { ModuleSyntax } from "./module-syntax.ts";
import { DEFAULT_EXPORT, IMPORTS, SCOPE, TEMPORARY } from "./names.ts";
import { FIELDS_OF_USE, Role, type Skimmed } from "./skimming.ts";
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

/** Whether a function of the source's own gives `arguments` a meaning here. */
function hasArguments(path: Path): boolean {
  for (let outer = path.parent; outer !== undefined; outer = outer.parent) {
    if (outer.node.type === "FunctionDeclaration" || outer.node.type === "FunctionExpression") return true;
  }
  return false;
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
  readonly #stretches: { uses: Int32Array; scope: Scope }[] = [];
  readonly #evals: Path<CallExpression>[] = [];

  constructor(
    private readonly program: Program,
    private readonly edits: Edits,
  ) {
    this.#syntax = new ModuleSyntax(program, edits);
  }

  visit(path: Path): void {
    const { node, parent } = path;
    if (path.key === "skimmed") this.#stretches.push({ uses: (node as unknown as Skimmed).uses, scope: path.scope });
    if (node.type === "MetaProperty" && node.meta.name === "import") this.edits.replaceWord(node.meta, SCOPE);
    if (node.type !== "Identifier") return;
    if (this.#syntax.imports.has(node.name) && isVariable(path)) this.#candidates.push(path as Path<Identifier>);
    if (node.name === "eval" && path.key === "callee" && parent?.node.type === "CallExpression") {
      this.#evals.push(parent as Path<CallExpression>);
    }
    if (node.name === "arguments" && isVariable(path) && !hasArguments(path)) {
      // No import can have this name.
      const isProbed = parent?.node.type === "UnaryExpression" && parent.node.operator === "typeof";
      this.#redirect(path as Path<Identifier>, isProbed ? IMPORTS : SCOPE);
    }
  }

  /** Makes a variable into the property of that name in `holder`. */
  #redirect(path: Path<Identifier>, holder: string): void {
    const { node, key } = path;
    if (isShorthand(path)) {
      this.edits.wrap(node, `${node.name}:${holder}.`, "");
    } else if ((key === "callee" || key === "tag") && path.parent?.node.type !== "NewExpression") {
      this.#redirectAs(startsListedStatement(path) ? Role.CalleeAfterStatement : Role.Callee, node, holder);
    } else {
      this.#redirectAs(Role.Value, node, holder);
    }
  }

  #redirectAs(role: Role, variable: Span, holder: string): void {
    // Other wrappers may open here too, as in `f().then(a, b)`.
    if (role === Role.CalleeAfterStatement) this.edits.insert(variable.start, ";");
    if (role === Role.Value) this.edits.wrap(variable, `${holder}.`, "");
    else this.edits.wrap(variable, `(0,${holder}.`, ")");
  }

  /** Returns the local names of the imports that are used. */
  #redirectImports(): Set<string> {
    const used = new Set<string>();
    for (const path of this.#candidates) {
      if (path.scope.declares(path.node.name)) continue;
      used.add(path.node.name);
      this.#redirect(path, IMPORTS);
    }
    for (const { uses, scope } of this.#stretches) {
      for (let index = 0; index < uses.length; index += FIELDS_OF_USE) {
        const variable = { start: uses[index], end: uses[index + 1] };
        const name = this.edits.source.text.slice(variable.start, variable.end);
        if (!this.#syntax.imports.has(name) || scope.declares(name)) continue;
        used.add(name);
        this.#redirectAs(uses[index + 2], variable, IMPORTS);
      }
    }
    return used;
  }

  /**
   * Code given to eval() is not rewritten, so the call moves into a function that has the imports as parameters.
   * A `with` around the module would do, but makes the engine look up every global by name.
   */
  #lendImports({ node, scope }: Path<CallExpression>): void {
    const visible = [...this.#syntax.imports.keys()].filter((name) => !scope.declares(name));
    if (visible.length === 0 || node.optional) return;
    const evaluator = `({${visible}},${TEMPORARY})=>eval(${TEMPORARY})`;
    this.edits.wrap(node.callee, `${SCOPE}.lend(${IMPORTS},${evaluator},`, ")");
  }

  /** @param typeScript The source before its types were stripped, if it had any. */
  finish(top: Scope, typeScript: string | undefined, isAsync: boolean): { prologue: string; interface: string } {
    const { requests, imports, reexports, stars, exports, hasNamelessFunction } = this.#syntax;
    const used = this.#redirectImports();
    for (const call of this.#evals) this.#lendImports(call);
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
      `return 1?${isAsync ? "async " : ""}function*(){"use strict";`,
      isAsync ? OPEN_TOP_LEVEL : "",
      this.program.body.some(isUsing) ? OPEN_RESOURCES : "",
      `${SCOPE}.provide([${getters}]${hasNamelessFunction ? `,${DEFAULT_EXPORT}` : ""});yield;`,
      isAsync ? ENTER_TOP_LEVEL : "",
    ];
    const described: ModuleInterface = {
      requests,
      imports: [...imports.values()],
      reexports,
      stars,
      exports: [...exports.values()],
      isAsync,
    };
    return { prologue: toAscii(prologue.join("")), interface: JSON.stringify(described) };
  }
}
