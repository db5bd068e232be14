// JavaScript to a syntax tree, with faults in words that help.
import { Parser, type Program, tokTypes } from "acorn";
import { Fault, misplacedJsx, nestingFault, unsupported } from "./fault.ts";
import type { Source } from "./source.ts";

// Another file that imported these from acorn would get a copy of its own.
export { tokTypes };

/** A line is a script that may await. */
export type Goal = "module" | "commonjs" | "detect" | "script" | "line";

/** What this file uses of acorn's interface for plug-ins, which has no types. */
export interface ParserInternals {
  start: number;
  end: number;
  lastTokStart: number;
  lastTokEnd: number;
  input: string;
  depth: number;
  scopeStack: object[];
  parse(): Program;
  enterScope(flags: number): void;
  parseExpression(): unknown;
  parseIfStatement(node: unknown): unknown;
  checkLocalExport(name: unknown): void;
}

export type ParserClass = new (options: object, text: string) => ParserInternals;

const Base = Parser as unknown as ParserClass;

const NESTING_LIMIT = 1000;

class TooDeep {}

/** Stands in for acorn's arrays of declared names, whose searches take minutes on a bundle with 50,000 of them. */
class NameList {
  #names: Set<string> | undefined;
  0: string | undefined;

  push(name: string): void {
    this[0] ??= name;
    this.#names ??= new Set();
    this.#names.add(name);
  }

  indexOf(name: string): number {
    return this.#names?.has(name) ? 0 : -1;
  }
}

export class LimitedParser extends Base {
  override depth = 0;

  override enterScope(flags: number): void {
    this.scopeStack.push({ flags, var: new NameList(), lexical: new NameList(), functions: new NameList() });
  }

  /** A chain of `else if` nests in the grammar, but not to its reader. Only the stack bounds it. */
  override parseIfStatement(node: unknown): unknown {
    const levelsGivenBack = this.input.slice(this.lastTokStart, this.lastTokEnd) === "else" ? 1 : 0;
    this.depth -= levelsGivenBack;
    const statement = super.parseIfStatement(node);
    this.depth += levelsGivenBack;
    return statement;
  }
}

export function limitNesting({ prototype }: ParserClass, methods: string[]): void {
  for (const name of methods) {
    const method = prototype[name];
    prototype[name] = function (this: ParserInternals, a: unknown, b: unknown, c: unknown, d: unknown) {
      if (++this.depth > NESTING_LIMIT) throw new TooDeep();
      const node = method.call(this, a, b, c, d);
      this.depth--;
      return node;
    };
  }
}

// Every way in which the grammar nests passes through one of these.
limitNesting(LimitedParser, ["parseStatement", "parseMaybeUnary", "parseBindingAtom"]);

/** What `export { name }` names may have been a type. */
export class StrippedParser extends LimitedParser {
  override checkLocalExport(): void {}
}

const MISPLACED_AWAIT = "await is only valid in async functions and the top level bodies of modules";

/** A message quotes the source, which may hold characters that cannot be seen or that a terminal would obey. */
function spellOutInvisible(text: string): string {
  const codeOf = (character: string) => (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `U+${codeOf(character)}`);
}

function toFault(source: Source, parser: ParserInternals, error: unknown, goal: Goal): Fault {
  const { pos: offset = parser.start, message = "" } = error as { pos?: number; message?: string };
  const position = source.positionOf(offset);
  if (error instanceof TooDeep || error instanceof RangeError || message.startsWith("Not enough stack")) {
    return nestingFault(position, `the limit of ${NESTING_LIMIT} levels`);
  }
  const rest = source.text.slice(offset, offset + 2);
  const reason = spellOutInvisible(message.replace(/ \(\d+:\d+\)$/, ""));
  if (reason === "Unexpected character '@'") return unsupported("Decorators are", position);
  if (reason.includes("'sourceType: module'")) {
    const where = goal === "line" ? "a console. Use await import()" : "a CommonJS module";
    return new Fault(`Cannot use import or export in ${where}`, position);
  }
  if (reason.startsWith("Cannot use keyword 'await'")) return new Fault(MISPLACED_AWAIT, position);
  if (reason !== "Unexpected token") return new Fault(reason, position);
  // Where these two words are no keywords they pass for names, and the fault is found one token late.
  const previous = source.text.slice(parser.lastTokStart, parser.lastTokEnd);
  if (previous === "await") return new Fault(MISPLACED_AWAIT, source.positionOf(parser.lastTokStart));
  if (previous === "accessor") return unsupported("Fields with `accessor` are", source.positionOf(parser.lastTokStart));
  if (/^<[A-Za-z>]/.test(rest)) return misplacedJsx(position);
  if (rest === "") return new Fault("Unexpected end of input", position);
  const token = offset === parser.start ? source.text.slice(offset, Math.min(parser.end, offset + 40)) : rest[0];
  return new Fault(`Unexpected token '${spellOutInvisible(token)}'`, position);
}

function parseAs(source: Source, sourceType: Goal, Reader: ParserClass, options: object): Program | Fault {
  source.omittedSemicolons.clear();
  const onInsertedSemicolon = (offset: number): unknown => source.omittedSemicolons.add(offset);
  const ofGoal = sourceType === "line" ? { sourceType: "script", allowAwaitOutsideFunction: true } : { sourceType };
  const parser = new Reader({ ecmaVersion: "latest", ...ofGoal, onInsertedSemicolon, ...options }, source.text);
  try {
    return parser.parse();
  } catch (error) {
    return toFault(source, parser, error, sourceType);
  }
}

/** A module may declare the names that CommonJS gets as parameters. */
function redeclaresParameter({ body }: Program): boolean {
  const names = body.flatMap((statement) => {
    if (statement.type === "ClassDeclaration") return [statement.id];
    if (statement.type !== "VariableDeclaration" || statement.kind === "var") return [];
    return statement.declarations.map(({ id }) => id);
  });
  return names.some((id) => id.type === "Identifier" && /^(exports|require|module|__(file|dir)name)$/.test(id.name));
}

/** As in Node, a source is CommonJS unless it can only be a module. */
function detect(source: Source, Reader: ParserClass, options: object): Program | Fault {
  const script = parseAs(source, "commonjs", Reader, options);
  if (!(script instanceof Fault) && !redeclaresParameter(script)) return script;
  const module = parseAs(source, "module", Reader, options);
  if (!(module instanceof Fault) || !(script instanceof Fault)) return module;
  const lead = script.position.line - module.position.line || script.position.column - module.position.column;
  return lead > 0 ? script : module;
}

/** Throws Fault. */
export function parse(source: Source, goal: Goal, Reader: ParserClass, options = {}): Program {
  const result = goal === "detect" ? detect(source, Reader, options) : parseAs(source, goal, Reader, options);
  if (result instanceof Fault) throw result;
  return result;
}
