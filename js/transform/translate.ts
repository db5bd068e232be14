// Makes a source into code that the engine can run. src/modules/translator.cpp calls this in a context of its own.
import type { Program, ThrowStatement } from "acorn";
import { type AsyncBody, AwaitRewriter } from "./awaits.ts";
import { rewriteCatching } from "./catching.ts";
import { Edits } from "./edits.ts";
import { Fault, misplacedExport } from "./fault.ts";
import defer * as jsx from "./jsx.ts";
import type { JsxSettings } from "./jsx-settings.ts";
import { rewriteLine } from "./line.ts";
import { ModuleRewriter } from "./module.ts";
import { SCOPE } from "./names.ts";
import { type Goal, LimitedParser, parse, StrippedParser } from "./parse.ts";
import { countSeparators, joinLabel } from "./repairs.ts";
import { withSkimming } from "./skimming.ts";
import { Source } from "./source.ts";
import defer * as typescript from "./typescript.ts";
import { guardResources, isUsing, rewriteUsing } from "./using.ts";
import { type Path, walk } from "./walk.ts";

/** "either" is for a source whose name does not say. It is TypeScript only if it is not JavaScript. */
type Language = "javascript" | "typescript" | "either";

/** src/modules/translation.hpp describes the fields. */
interface Translation {
  readonly prologue: string;
  readonly body: string;
  readonly interface: string;
  readonly editsMap: string;
  readonly typesMap: string;
}

interface Failure {
  readonly fault: Fault;
  readonly typesMap: string;
}

/** Only an error knows where it comes from. src/modules/needs_rewriting.cpp makes the same test of the next word. */
function noteThrow(edits: Edits, { start, argument }: ThrowStatement): void {
  if (/^new\b/.test(edits.source.text.slice(argument.start, argument.start + "new ".length))) return;
  const { line, column } = edits.source.positionOf(start);
  edits.wrap(argument, `${SCOPE}.thrown((`, `),${line},${column})`);
}

/** The changes that every kind of source gets, and built-ins do not. */
function rewriteNode(edits: Edits, path: Path, body: AsyncBody | undefined): void {
  const { node } = path;
  switch (node.type) {
    case "ImportExpression":
      edits.wrap(node, `${SCOPE}.`, "");
      break;
    case "Literal":
      countSeparators(edits, path as Path<typeof node>);
      break;
    case "LabeledStatement":
      joinLabel(edits, node);
      break;
    case "ThrowStatement":
      noteThrow(edits, node);
      break;
    case "Program":
    case "BlockStatement":
    case "StaticBlock":
      guardResources(edits, node, node.type === "StaticBlock" ? undefined : body);
      break;
    case "VariableDeclaration":
      if (isUsing(node)) rewriteUsing(edits, path as Path<typeof node>, body);
      break;
  }
}

/** The compiler has made `export = x` into `module.exports = x`, which means nothing in an ES module. */
function refuseExportAssignment(source: Source, program: Program, typeScript: string): void {
  if (program.sourceType !== "module" || !/\bexport\s*=/.test(typeScript)) return;
  for (const statement of program.body) {
    if (statement.type !== "ExpressionStatement" || statement.expression.type !== "AssignmentExpression") continue;
    const { left, right } = statement.expression;
    if (source.text.slice(left.start, left.end) === "module.exports")
      throw misplacedExport(source.positionOf(right.start));
  }
}

function rewrite(
  source: Source,
  program: Program,
  typeScript: string | undefined,
  goal: Goal,
): Omit<Translation, "typesMap"> {
  const edits = new Edits(source);
  if (goal === "line") rewriteLine(edits, program);
  const module = program.sourceType === "module" ? new ModuleRewriter(program, edits) : undefined;
  const awaits = new AwaitRewriter(edits);
  const top = walk(program, (path) => {
    // A third of all nodes, and only imports concern them.
    if (path.node.type !== "Identifier") {
      const body = awaits.visit(path);
      rewriteCatching(edits, path);
      rewriteNode(edits, path, body);
    }
    module?.visit(path);
  });
  const head = module?.finish(top, typeScript, awaits.hasTopLevelAwait) ?? { prologue: "", interface: "" };
  return { ...head, ...edits.apply() };
}

const SKIMMERS = { plain: withSkimming(LimitedParser), stripped: withSkimming(StrippedParser) };
const PARSERS = { plain: LimitedParser, stripped: StrippedParser };

function translateAs(
  text: string,
  isTypeScript: boolean,
  goal: Goal,
  settings: JsxSettings | undefined,
  maySkim: boolean,
): Translation | Failure {
  let stripped = { code: text, typesMap: "" };
  try {
    if (isTypeScript) stripped = typescript.stripTypes(text, settings !== undefined);
    if (settings !== undefined) stripped = jsx.compileJsx(stripped, text, goal, settings);
    const source = new Source(stripped.code);
    const program = parse(source, goal, (maySkim ? SKIMMERS : PARSERS)[isTypeScript ? "stripped" : "plain"]);
    if (isTypeScript) refuseExportAssignment(source, program, text);
    return { ...rewrite(source, program, isTypeScript ? text : undefined, goal), typesMap: stripped.typesMap };
  } catch (fault) {
    if (fault instanceof Fault) return { fault, typesMap: stripped.typesMap };
    throw fault;
  }
}

/** src/modules/translation.hpp describes what follows the text, as a Dialect. */
export function translate(
  text: string,
  language: Language,
  goal: Goal,
  settings: JsxSettings | undefined,
  maySkim: boolean,
): Translation | Failure {
  // Skimming would step over types.
  const first = translateAs(text, language === "typescript", goal, settings, maySkim && language !== "either");
  if (language !== "either" || !("fault" in first) || first.fault.code === "ERR_NESTING_LIMIT") return first;
  const second = translateAs(text, true, goal, settings, maySkim);
  if (!("fault" in second)) return second;
  // The reading that gets further is the likelier one.
  const [plain, typed] = [first.fault.position, second.fault.position];
  return (typed.line - plain.line || typed.column - plain.column) > 0 ? second : first;
}
