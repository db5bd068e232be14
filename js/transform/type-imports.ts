// TypeScript lets an import or export name a type without saying so, and nothing is left of a type to link to.
import type { Edits } from "./edits.ts";
import type { ModuleSyntax } from "./module-syntax.ts";
import { DEFAULT_EXPORT } from "./names.ts";
import type { Scope } from "./walk.ts";

const WORD = /[\w$\xaa-\ufefe]+/g;
const TYPE_DECLARATION = /\b(?:interface|type)\s+([\w$\xaa-\ufefe]+)/g;
const AFTER_BRACES = /\}\s*from\s*["']([^"']*)/g;
const EXPORTED_ALIAS = /\bexport\s+import\s+[\w$\xaa-\ufefe]+\s*=\s*([\w$\xaa-\ufefe]+)/g;
const FOR_EFFECT = /\bimport\s*["']([^"']*)/g;

/** Those of the names that occur less often once the types are stripped. */
function namesInTypes(names: string[], typeScript: string, stripped: string): Set<string> {
  if (names.length === 0) return new Set();
  const surplus = new Map(names.map((name) => [name, 0]));
  function count(text: string, step: number): void {
    for (const word of text.match(WORD) ?? []) {
      const soFar = surplus.get(word);
      if (soFar !== undefined) surplus.set(word, soFar + step);
    }
  }
  count(typeScript, 1);
  count(stripped, -1);
  return new Set(names.filter((name) => (surplus.get(name) ?? 0) > 0));
}

/** Stripping leaves `import { type A } from "a"` with nothing between its braces. `import "a"` is another matter. */
function markEmptiedRequests({ imports, reexports, requests, stars }: ModuleSyntax, typeScript: string): void {
  const specifiersOf = (pattern: RegExp) => new Set(Array.from(typeScript.matchAll(pattern), (match) => match[1]));
  const alwaysBraced = specifiersOf(AFTER_BRACES).difference(specifiersOf(FOR_EFFECT));
  const bound = new Set([...imports.values(), ...reexports].map((binding) => binding.request).concat(stars));
  requests.forEach((request, index) => {
    if (!bound.has(index) && alwaysBraced.has(request.specifier)) request.isForTypes = true;
  });
}

/** @param used The imports that the stripped code reads. */
export function allowTypeImports(syntax: ModuleSyntax, used: Set<string>, typeScript: string, stripped: string): void {
  const { imports, exports, reexports, requests } = syntax;
  const unused = [...imports.keys()].filter((name) => !used.has(name));
  const types = namesInTypes(unused, typeScript, stripped);
  const aliased = new Set(Array.from(typeScript.matchAll(EXPORTED_ALIAS), (match) => match[1]));
  for (const [name, binding] of imports) {
    const request = requests[binding.request];
    binding.isOptional = types.has(name) || aliased.has(name) || (exports.has(name) && !used.has(name));
    request.isForTypes = request.isForTypes !== false && types.has(name) && !exports.has(name);
  }
  for (const binding of reexports) binding.isOptional = true;
  markEmptiedRequests(syntax, typeScript);
}

export function dropDefaultType(syntax: ModuleSyntax, top: Scope, typeScript: string, edits: Edits): void {
  const { defaultName, imports, exports } = syntax;
  if (defaultName === undefined || top.declares(defaultName.name) || imports.has(defaultName.name)) return;
  if (!typeScript.matchAll(TYPE_DECLARATION).some((match) => match[1] === defaultName.name)) return;
  edits.overwrite(defaultName, "0");
  exports.delete(DEFAULT_EXPORT);
}
