// `using` and `await using`, which JavaScriptCore cannot parse before 2.54, become `const` inside `try`. The other half is
// js/core/modules/resources.ts.
import type { AnyNode, VariableDeclaration } from "acorn";
import type { AsyncBody } from "./awaits.ts";
import type { Edits } from "./edits.ts";
import { CALL, RESOURCES, SCOPE, TEMPORARY } from "./names.ts";
import { type Path, withLabels } from "./walk.ts";

export const OPEN_RESOURCES = `const ${RESOURCES}=${SCOPE}.resources();try{`;

export function isUsing(node: AnyNode): node is VariableDeclaration {
  return node.type === "VariableDeclaration" && node.kind.endsWith("using");
}

function closeResources(statements: AnyNode[], body: AsyncBody | undefined): string {
  const resume = body === undefined ? "" : `${CALL}.resume();`;
  const recordFailure = `catch(${TEMPORARY}){${resume}${RESOURCES}.fail(${TEMPORARY})}`;
  const waits = statements.findLast((statement) => isUsing(statement) && statement.kind === "await using");
  const dispose =
    waits === undefined || body === undefined
      ? `${RESOURCES}.dispose()`
      : `while(${RESOURCES}.step())try{${body.awaitOf(`${RESOURCES}.pending`, waits)}}${recordFailure}`;
  return `}${recordFailure}finally{${resume}${dispose}}`;
}

/** Everything but the directives, which must stay first. */
function guardStatements(
  edits: Edits,
  statements: AnyNode[],
  isOpenAlready: boolean,
  body: AsyncBody | undefined,
): void {
  const first = statements.find((statement) => !("directive" in statement)) as AnyNode;
  const span = { start: isOpenAlready ? 0 : first.start, end: statements[statements.length - 1].end };
  edits.enclose(span, isOpenAlready ? "" : `;${OPEN_RESOURCES}`, closeResources(statements, body));
}

/** Call it for each node that holds a list of statements. A module's prologue opens the module's own resources. */
export function guardResources(edits: Edits, node: AnyNode & { body: AnyNode[] }, body: AsyncBody | undefined): void {
  const isModule = node.type === "Program" && node.sourceType === "module";
  if (node.body.some(isUsing)) guardStatements(edits, node.body, isModule, body);
}

function replaceKeywords(edits: Edits, { start, kind }: VariableDeclaration): void {
  if (kind === "await using") edits.replaceWord({ start, end: start + "await".length }, "");
  const end = edits.source.skipTokens(start, "await", "using");
  edits.replaceWord({ start: end - "using".length, end }, "const");
}

export function rewriteUsing(
  edits: Edits,
  { node, key, parent }: Path<VariableDeclaration>,
  body: AsyncBody | undefined,
): void {
  const take = `${RESOURCES}.${node.kind === "using" ? "use" : "useAsync"}(`;
  replaceKeywords(edits, node);
  for (const { init } of node.declarations) {
    if (init) edits.wrap(init, `${take}(`, "))");
  }

  const { id } = node.declarations[0];
  if (key === "left" && parent?.node.type === "ForOfStatement" && id.type === "Identifier") {
    edits.enclose(parent.node.body, `{${OPEN_RESOURCES}${take}${id.name});`, `${closeResources([node], body)}}`);
  } else if (key === "init" && parent !== undefined) {
    edits.enclose(withLabels(parent), `{${OPEN_RESOURCES}`, `${closeResources([node], body)}}`);
  }
}
