// `using` and `await using`, which the engine cannot parse, become `const` inside `try`. The other half is
// js/core/modules/resources.ts.
import type { AnyNode, VariableDeclaration } from "acorn";
import type { Edits } from "./edits.ts";
import { RESOURCES, SCOPE, TEMPORARY } from "./names.ts";
import type { Path } from "./walk.ts";

export const OPEN_RESOURCES = `const ${RESOURCES}=${SCOPE}.resources();try{`;

const RECORD_FAILURE = `catch(${TEMPORARY}){${RESOURCES}.fail(${TEMPORARY})}`;
const DISPOSE = `${RESOURCES}.dispose()`;
const DISPOSE_ASYNC = `while(${RESOURCES}.step())try{await ${RESOURCES}.pending}${RECORD_FAILURE}`;

export function isUsing(node: AnyNode): node is VariableDeclaration {
  return node.type === "VariableDeclaration" && node.kind.endsWith("using");
}

function closeResources(statements: AnyNode[]): string {
  const isAsync = statements.some((statement) => isUsing(statement) && statement.kind === "await using");
  return `}${RECORD_FAILURE}finally{${isAsync ? DISPOSE_ASYNC : DISPOSE}}`;
}

/** Everything but the directives, which must stay first. */
function guardStatements(edits: Edits, statements: AnyNode[], isOpenAlready: boolean): void {
  const first = statements.find((statement) => !("directive" in statement)) as AnyNode;
  const span = { start: isOpenAlready ? 0 : first.start, end: statements[statements.length - 1].end };
  edits.wrap(span, isOpenAlready ? "" : `;${OPEN_RESOURCES}`, closeResources(statements));
}

/** Call it for each node that holds a list of statements. A module's prologue opens the module's own resources. */
export function guardResources(edits: Edits, node: AnyNode & { body: AnyNode[] }): void {
  const isModule = node.type === "Program" && node.sourceType === "module";
  if (node.body.some(isUsing)) guardStatements(edits, node.body, isModule);
}

function replaceKeywords(edits: Edits, { start, kind }: VariableDeclaration): void {
  if (kind === "await using") edits.replace({ start, end: start + "await".length }, "");
  const end = edits.source.skipTokens(start, "await", "using");
  edits.replace({ start: end - "using".length, end }, "const");
}

export function rewriteUsing(edits: Edits, { node, key, parent }: Path<VariableDeclaration>): void {
  const take = `${RESOURCES}.${node.kind === "using" ? "use" : "useAsync"}(`;
  replaceKeywords(edits, node);
  for (const { init } of node.declarations) {
    if (init) edits.wrap(init, ` ${take}(`, "))");
  }

  const { id } = node.declarations[0];
  if (key === "left" && parent?.node.type === "ForOfStatement" && id.type === "Identifier") {
    edits.wrap(parent.node.body, `{${OPEN_RESOURCES}${take}${id.name});`, `${closeResources([node])}}`);
  } else if (key === "init" && parent !== undefined) {
    let loop = parent;
    while (loop.parent?.node.type === "LabeledStatement") loop = loop.parent;
    edits.wrap(loop.node, `{${OPEN_RESOURCES}`, `${closeResources([node])}}`);
  }
}
