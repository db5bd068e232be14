// amaro compiles each declaration by itself, and so misses what tsc knows from the others: that a block of a namespace
// or an enum sees the members of its other blocks, and that `import A = B.C` may name a type. This rewrites such a
// source into TypeScript that says so outright.
import { parse } from "@babel/parser";
import type * as syntax from "@babel/types";
import { decode, encode } from "@jridgewell/sourcemap-codec";
import { type Alias, type Block, childrenOf, Declarations, type Entity, namesBoundIn } from "./declarations.ts";
import { Source } from "./source.ts";

/** Puts `text` at `offset`, in place of `length` characters. No change adds or removes a line. */
interface Change {
  readonly offset: number;
  readonly length: number;
  readonly text: string;
}

export interface Resolved {
  readonly text: string;
  /** Turns mappings that lead to `text` into mappings that lead to the source. */
  remap(mappings: string): string;
}

/** The nodes of TypeScript's own that hold code. */
const HOLDS_CODE = /^TS(\w*Expression|TypeAssertion|Module\w+|Enum\w+|ParameterProperty|ExportAssignment)$/;

const startOf = (node: syntax.Node): number => node.start as number;
const endOf = (node: syntax.Node): number => node.end as number;
const insertion = (offset: number, text: string): Change => ({ offset, length: 0, text });

/** The part of a node that only gives a name: a property, a key or a label. */
function labelOf(node: syntax.Node): unknown {
  if ("computed" in node && node.computed) return undefined;
  if (node.type === "TSEnumMember") return node.id;
  if (node.type === "JSXAttribute") return node.name;
  if (node.type === "ExportSpecifier") return node.exported;
  return ("property" in node && node.property) || ("key" in node && node.key) || ("label" in node && node.label);
}

function partsOf(name: syntax.TSEntityName): syntax.Identifier[] {
  return name.type === "Identifier" ? [name] : [...partsOf(name.left), name.right];
}

/** The parts of what an alias stands for. None for `require()`. */
function pathOf({ moduleReference }: syntax.TSImportEqualsDeclaration): syntax.Identifier[] {
  return moduleReference.type === "TSExternalModuleReference" ? [] : partsOf(moduleReference);
}

/** The tag of a JSX element counts too. */
function isIdentifier(node: syntax.Node): node is syntax.Identifier {
  return node.type === "Identifier" || node.type === "JSXIdentifier";
}

/** The identifiers beneath a node that read a value from outside its functions and blocks. An alias reads none. */
function valuesIn(root: syntax.Node): syntax.Identifier[] {
  const found: syntax.Identifier[] = [];
  const enclosing: Set<string>[] = [];
  function visit(node: syntax.Node): void {
    if (isIdentifier(node) && !enclosing.some((names) => names.has(node.name))) found.push(node);
    if (node.type.startsWith("TS") && !HOLDS_CODE.test(node.type)) return;
    if (("declare" in node && node.declare) || ("exportKind" in node && node.exportKind === "type")) return;
    const bound = namesBoundIn(node);
    const label = labelOf(node);
    if (bound.length > 0) enclosing.push(new Set(bound));
    for (const child of childrenOf(node)) if (child !== label) visit(child);
    if (bound.length > 0) enclosing.pop();
  }
  visit(root);
  return found;
}

function identifiersIn(node: syntax.Node): string[] {
  return isIdentifier(node) ? [node.name] : childrenOf(node).flatMap(identifiersIn);
}

/** What an entity stands for once its aliases are followed. Nothing if this file does not say. */
function follow(entity: Entity | undefined, followed = new Set<Entity>()): Entity | undefined {
  if (entity === undefined || entity.isImported) return undefined;
  if (entity.alias === undefined) return entity;
  if (followed.has(entity)) return undefined;
  const [root, ...rest] = pathOf(entity.alias.node);
  const onTheWay = new Set(followed).add(entity);
  let target = root && follow(entity.alias.block.find(root.name), onTheWay);
  for (const { name } of rest) target = follow(target?.exports.get(name), onTheWay);
  return target;
}

function isType(entity: Entity | undefined): boolean {
  return follow(entity)?.isValue === false;
}

/** `export declare` has the compiler read a name from the namespace's object. */
function shareExports(source: Source, node: syntax.TSModuleDeclaration, block: Block): Change[] {
  const body = node.body as syntax.Node;
  const shared = [...new Set(identifiersIn(body))].filter((name) => {
    const entity = block.owner?.exports.get(name);
    const isOwn = block.ownValues.has(name) || block.names.get(name)?.alias !== undefined;
    return entity !== undefined && !isOwn && !isType(entity);
  });
  if (shared.length === 0) return [];
  const declaration = `export declare const ${shared};`;
  if (body.type === "TSModuleBlock") return [insertion(startOf(body) + 1, declaration)];
  // The A of `namespace A.B` needs braces of its own.
  return [
    { offset: source.skipTrivia(endOf(node.id)), length: 1, text: " " },
    insertion(startOf(body), `{${declaration}export namespace `),
    insertion(endOf(node), "}"),
  ];
}

function shareMembers(node: syntax.TSEnumDeclaration, entity: Entity): Change[] {
  const own = new Set(node.members.map(({ id }) => (id.type === "Identifier" ? id.name : id.value)));
  return node.members
    .flatMap(valuesIn)
    .filter(({ name }) => entity.members.has(name) && !own.has(name))
    .map((identifier) => insertion(startOf(identifier), `${node.id.name}.`));
}

/** The names that code reads, directly or through aliases. */
function namesInUse(program: syntax.Program, aliases: Alias[]): Set<string> {
  const used = new Set(valuesIn(program).map(({ name }) => name));
  const byName = Map.groupBy(aliases, ({ node }) => node.id.name);
  for (const { node } of aliases) if (node.isExport) used.add(node.id.name);
  // Iterating over a set also visits what is added on the way.
  for (const name of used) {
    for (const { node } of byName.get(name) ?? []) used.add(pathOf(node)[0]?.name ?? name);
  }
  return used;
}

function settleAlias(source: Source, { node, block }: Alias, used: Set<string>): Change[] {
  const entity = block.names.get(node.id.name);
  const path = pathOf(node);
  const start = source.skipTrivia(source.skipTokens(startOf(node), "export"));
  const keyword = (text: string): Change => ({ offset: start, length: "import".length, text });
  if (!used.has(node.id.name) || isType(entity)) return [keyword(path.length === 0 ? "import type" : "type")];
  // Only in an expression does the compiler look for a name in the namespaces around it.
  if (!node.isExport || follow(entity) !== undefined) return path.length === 0 ? [] : [keyword("const")];
  // Only another file knows whether this is a type. If it is, nothing is there to be read.
  const chained = path.slice(0, -1).map((part) => insertion(source.skipTrivia(endOf(part)), "?"));
  const guard = path.slice(0, 1).map((root) => insertion(startOf(root), `typeof ${root.name}=="undefined"?void 0:`));
  return [keyword("const"), ...guard, ...chained];
}

function apply(source: Source, changes: Change[]): string {
  let text = "";
  let copied = 0;
  for (const change of changes) {
    text += source.text.slice(copied, change.offset) + change.text;
    copied = change.offset + change.length;
  }
  return text + source.text.slice(copied);
}

function restoreColumns(mappings: string, source: Source, changes: Change[]): string {
  const byLine = Map.groupBy(changes, ({ offset }) => source.positionOf(offset).line - 1);
  const lines = decode(mappings);
  for (const segment of lines.flat()) {
    if (segment.length === 1) continue;
    for (const { offset, length, text } of byLine.get(segment[2]) ?? []) {
      const column = source.positionOf(offset).column - 1;
      if (segment[3] <= column) break;
      segment[3] = Math.max(column, segment[3] - text.length + length);
    }
  }
  return encode(lines);
}

/** The tree of a source that amaro has accepted. The few that this parser refuses stay as amaro reads them. */
function treeOf(text: string, hasJsx: boolean): syntax.Program | undefined {
  try {
    return parse(text, {
      sourceType: "unambiguous",
      plugins: hasJsx ? ["typescript", "jsx"] : ["typescript"],
      errorRecovery: true,
      attachComment: false,
    }).program;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Gives nothing if the source needs no change. */
export function resolveNames(text: string, hasJsx: boolean): Resolved | undefined {
  const program = treeOf(text, hasJsx);
  if (program === undefined) return undefined;
  const source = new Source(text);
  const { namespaces, enums, aliases } = new Declarations(program);
  const used = namesInUse(program, aliases);
  const changes = [
    ...namespaces.flatMap(({ node, block }) => shareExports(source, node, block)),
    ...enums.flatMap(({ node, entity }) => shareMembers(node, entity)),
    ...aliases.flatMap((alias) => settleAlias(source, alias, used)),
  ].sort((left, right) => left.offset - right.offset);
  if (changes.length === 0) return undefined;
  return { text: apply(source, changes), remap: (mappings) => restoreColumns(mappings, source, changes) };
}
