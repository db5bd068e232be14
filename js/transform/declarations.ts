// The names that a TypeScript source declares, merged as tsc merges them.
import type * as syntax from "@babel/types";

/** Everything that one name stands for in a scope: several blocks of a namespace, a class and a namespace, and so on. */
export class Entity {
  /** Whether any of its declarations exists at run time. */
  isValue = false;
  /** Whether another file declares it, so that nothing is known of it. */
  isImported = false;
  alias: Alias | undefined;
  /** What its namespace blocks export. */
  readonly exports = new Map<string, Entity>();
  /** What its enum blocks declare. */
  readonly members = new Set<string>();
}

/** A scope, and the names that it declares. */
export class Block {
  readonly names = new Map<string, Entity>();
  /** Those that its own statements make values. */
  readonly ownValues = new Set<string>();

  /** Where `var` declares. */
  hoisting: Block = this;

  /** @param owner The namespace whose body this is. */
  constructor(
    readonly outer?: Block,
    readonly owner?: Entity,
  ) {}

  find(name: string): Entity | undefined {
    return this.names.get(name) ?? this.owner?.exports.get(name) ?? this.outer?.find(name);
  }

  declare(name: string, isExported: boolean, isValue: boolean): Entity {
    const table = (isExported && this.owner?.exports) || this.names;
    const entity = table.get(name) ?? new Entity();
    table.set(name, entity);
    this.names.set(name, entity);
    entity.isValue ||= isValue;
    if (isValue) this.ownValues.add(name);
    return entity;
  }
}

export interface Alias {
  readonly node: syntax.TSImportEqualsDeclaration;
  readonly block: Block;
}

function isNode(value: unknown): value is syntax.Node {
  return typeof (value as syntax.Node | null | undefined)?.type === "string";
}

export function childrenOf(node: syntax.Node): syntax.Node[] {
  return Object.values(node).flat().filter(isNode);
}

function namesIn(pattern: syntax.Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "ObjectProperty" ? part.value : part));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "TSParameterProperty":
      return namesIn(pattern.parameter);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function namesDeclaredBy(statement: syntax.Node | null | undefined): string[] {
  if (statement?.type === "VariableDeclaration") return statement.declarations.flatMap(({ id }) => namesIn(id));
  const isNamed = statement?.type === "FunctionDeclaration" || statement?.type === "ClassDeclaration";
  return isNamed ? namesIn(statement.id ?? null) : [];
}

/** The names that a function, a block or a loop binds for the code within it. */
export function namesBoundIn(node: syntax.Node): string[] {
  if ("params" in node) return (node.params as syntax.Node[]).flatMap(namesIn);
  if (node.type === "CatchClause") return namesIn(node.param ?? null);
  if (node.type === "BlockStatement") return node.body.flatMap(namesDeclaredBy);
  return node.type.startsWith("For") ? childrenOf(node).flatMap(namesDeclaredBy) : [];
}

/** A namespace that holds only types leaves no code. */
function hasValue(node: syntax.Node | null | undefined): boolean {
  switch (node?.type) {
    case undefined:
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "EmptyStatement":
      return false;
    case "TSImportEqualsDeclaration":
      return node.isExport;
    case "ExportNamedDeclaration":
      return hasValue(node.declaration);
    case "TSModuleDeclaration":
      return hasValue(node.body);
    case "TSModuleBlock":
      return node.body.some(hasValue);
    default:
      return true;
  }
}

export class Declarations {
  /** The blocks that become code. Of `namespace A.B`, B comes before A. */
  readonly namespaces: { node: syntax.TSModuleDeclaration; block: Block }[] = [];
  readonly enums: { node: syntax.TSEnumDeclaration; entity: Entity }[] = [];
  readonly aliases: Alias[] = [];

  constructor(program: syntax.Program) {
    const top = new Block();
    for (const statement of program.body) this.#read(statement, top, false, false);
  }

  /** @param isAmbient Whether it is within a `declare`. */
  #read(node: syntax.Node, block: Block, isExported: boolean, isAmbient: boolean): void {
    switch (node.type) {
      case "ExportNamedDeclaration":
      case "ExportDefaultDeclaration":
        if (node.declaration) this.#read(node.declaration, block, true, isAmbient);
        return;
      case "ImportDeclaration":
        for (const specifier of node.specifiers) {
          const isType = node.importKind === "type" || ("importKind" in specifier && specifier.importKind === "type");
          block.declare(specifier.local.name, false, false).isImported = !isType;
        }
        return;
      case "TSImportEqualsDeclaration": {
        const entity = block.declare(node.id.name, node.isExport, false);
        if (node.importKind === "type" || isAmbient) return;
        entity.alias = { node, block };
        this.aliases.push(entity.alias);
        return;
      }
      case "TSModuleDeclaration":
        this.#readNamespace(node, block, isExported, isAmbient || node.declare === true);
        return;
      case "TSEnumDeclaration": {
        const entity = block.declare(node.id.name, isExported, true);
        for (const { id } of node.members) entity.members.add(id.type === "Identifier" ? id.name : id.value);
        if (!isAmbient && !node.declare) this.enums.push({ node, entity });
        return;
      }
      case "VariableDeclaration":
        for (const name of namesDeclaredBy(node)) {
          (node.kind === "var" ? block.hoisting : block).declare(name, isExported, true);
        }
        break;
      case "ClassDeclaration":
      case "FunctionDeclaration":
      case "TSDeclareFunction":
      case "TSInterfaceDeclaration":
      case "TSTypeAliasDeclaration":
        if (node.id) block.declare(node.id.name, isExported, hasValue(node));
        break;
    }
    // An enum may stand in any block.
    const inner = new Block(block);
    if (!("params" in node) && node.type !== "StaticBlock") inner.hoisting = block.hoisting;
    for (const child of childrenOf(node)) this.#read(child, inner, false, isAmbient);
  }

  #readNamespace(node: syntax.TSModuleDeclaration, outer: Block, isExported: boolean, isAmbient: boolean): void {
    const { id, body } = node;
    if (id.type !== "Identifier" || node.kind === "global" || !body) return;
    const block = new Block(outer, outer.declare(id.name, isExported, hasValue(node)));
    if (body.type === "TSModuleDeclaration") this.#readNamespace(body, block, true, isAmbient);
    else for (const statement of body.body) this.#read(statement, block, isAmbient, isAmbient);
    if (!isAmbient && hasValue(node)) this.namespaces.push({ node, block });
  }
}
