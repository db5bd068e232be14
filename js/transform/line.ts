// A line that was typed into a console becomes an async function, which js/core/modules/line.ts runs. Its declarations
// stay local, so that a later line may repeat them, and it hands out a way to reach each.
//
//     let hp = await f(); hp * 2      return async (declare) => { declare([["hp", () => hp, (v) => { hp = v }]]);
//                                       let hp = await f(); return [hp * 2] }
import type { AnyNode, Program } from "acorn";
import type { Edits } from "./edits.ts";
import { TEMPORARY } from "./names.ts";
import { survey } from "./survey.ts";
import { boundNames } from "./walk.ts";

function namesDeclaredBy(statement: AnyNode): string[] {
  if (statement.type === "VariableDeclaration") return statement.declarations.flatMap(({ id }) => boundNames(id));
  return statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration"
    ? boundNames(statement.id ?? null)
    : [];
}

/** Call it before the other rewrites, whose wrappers must lie inside these. */
export function rewriteLine(edits: Edits, program: Program): void {
  const statements = program.body.filter(({ type }) => type !== "EmptyStatement");
  const last = statements.at(-1);
  const names = new Set([...statements.flatMap(namesDeclaredBy), ...survey(program).namesOfVars]);
  const declared = [...names].map((name) => `["${name}",()=>${name},${TEMPORARY}=>{${name}=${TEMPORARY}}]`);
  const opening = `return async ${TEMPORARY}=>{${TEMPORARY}([${declared.join()}]);`;
  edits.insert(0, last === undefined ? `${opening}}` : opening);
  if (last !== undefined) edits.enclose({ start: 0, end: last.end }, "", "}");
  if (last?.type !== "ExpressionStatement") return;
  // The expression's own span leaves out its parentheses.
  const end = edits.source.text[last.end - 1] === ";" ? last.end - 1 : last.end;
  edits.wrap({ start: last.start, end }, ";return[(", ")]");
}
