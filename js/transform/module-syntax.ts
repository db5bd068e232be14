// Reads a module's import and export declarations, and takes them out of its text.
import type {
  AnyNode,
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  Identifier,
  ImportDeclaration,
  Literal,
  Program,
} from "acorn";
import type { Edits } from "./edits.ts";
import type { ForeignBinding, ModuleRequest } from "../core/modules/interface.ts";
import { DEFAULT_EXPORT } from "./names.ts";
import { boundNames } from "./walk.ts";

function nameOf(node: Identifier | Literal): string {
  return node.type === "Identifier" ? node.name : `${node.value}`;
}

export class ModuleSyntax {
  readonly requests: ModuleRequest[] = [];
  /** By local name. */
  readonly imports = new Map<string, ForeignBinding>();
  readonly reexports: ForeignBinding[] = [];
  readonly stars: number[] = [];
  /** For each local name, the names that it is exported by. */
  readonly exports = new Map<string, string[]>();
  hasNamelessFunction = false;
  /** In `export default name`. */
  defaultName: Identifier | undefined;

  constructor(
    program: Program,
    private readonly edits: Edits,
  ) {
    for (const statement of program.body) {
      if (statement.type === "ImportDeclaration") this.#readImport(statement);
      if (statement.type === "ExportAllDeclaration") this.#readExportAll(statement);
      if (statement.type === "ExportNamedDeclaration") this.#readExport(statement);
      if (statement.type === "ExportDefaultDeclaration") this.#readExportDefault(statement);
    }
  }

  #request(source: Literal, declaration: ImportDeclaration | ExportAllDeclaration | ExportNamedDeclaration): number {
    const entries = declaration.attributes.map(({ key, value }) => [nameOf(key), nameOf(value)]);
    const attributes = entries.length > 0 ? Object.fromEntries(entries) : undefined;
    const position = this.edits.source.positionOf(source.start);
    return this.requests.push({ specifier: nameOf(source), attributes, ...position }) - 1;
  }

  #binding(request: number, name: string | null, alias: string, node: AnyNode): ForeignBinding {
    return { request, name, alias, ...this.edits.source.positionOf(node.start) };
  }

  #export(local: string, name: string): void {
    const names = this.exports.get(local);
    if (names === undefined) this.exports.set(local, [name]);
    else names.push(name);
  }

  #readImport(declaration: ImportDeclaration): void {
    const request = this.#request(declaration.source, declaration);
    for (const specifier of declaration.specifiers) {
      let name = specifier.type === "ImportDefaultSpecifier" ? "default" : null;
      if (specifier.type === "ImportSpecifier") name = nameOf(specifier.imported);
      this.imports.set(specifier.local.name, this.#binding(request, name, specifier.local.name, specifier));
    }
    this.edits.erase(declaration);
  }

  #readExportAll(declaration: ExportAllDeclaration): void {
    const request = this.#request(declaration.source, declaration);
    const { exported } = declaration;
    if (exported) this.reexports.push(this.#binding(request, null, nameOf(exported), exported));
    else this.stars.push(request);
    this.edits.erase(declaration);
  }

  #readExport(statement: ExportNamedDeclaration): void {
    const { declaration, source, specifiers, start } = statement;
    if (declaration) {
      const declared = declaration.type === "VariableDeclaration" ? declaration.declarations : [declaration];
      for (const name of declared.flatMap(({ id }) => boundNames(id))) this.#export(name, name);
      this.edits.erase({ start, end: declaration.start });
      return;
    }
    const request = source ? this.#request(source, statement) : undefined;
    for (const { local, exported } of specifiers) {
      if (request === undefined) this.#export(nameOf(local), nameOf(exported));
      else this.reexports.push(this.#binding(request, nameOf(local), nameOf(exported), local));
    }
    this.edits.erase(statement);
  }

  #readExportDefault({ declaration, start, end }: ExportDefaultDeclaration): void {
    const { edits } = this;
    const keywordsEnd = edits.source.skipTokens(start, "export", "default");
    edits.erase({ start, end: keywordsEnd });
    const isDeclaration = declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration";
    const ownName = isDeclaration ? declaration.id?.name : undefined;
    this.#export(ownName ?? DEFAULT_EXPORT, "default");
    if (ownName !== undefined) return;

    if (declaration.type === "FunctionDeclaration") {
      // It must stay a declaration, to be hoisted.
      const place = edits.source.skipTokens(declaration.start, "async", "function", "*");
      edits.insert(place, DEFAULT_EXPORT);
      this.hasNamelessFunction = true;
      return;
    }
    if (declaration.type === "Identifier") this.defaultName = declaration;
    // As the value of this property, a nameless function or class is called "default".
    const valueEnd = edits.source.text[end - 1] === ";" ? end - 1 : end;
    edits.wrap({ start: keywordsEnd, end: valueEnd }, `const{default:${DEFAULT_EXPORT}}={default:`, "};");
  }
}
