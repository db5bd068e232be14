// The engine has no hook for `await`. So a function that can be suspended keeps an AsyncCall, from js/core/async/call.ts,
// and tells it of each suspension and each way back in. No promise is added, so the order of jobs stays as it was.
//
//     async function f() {          async function f() { const call = enter("f"); try {
//       await g();                    call.resume(await call.wait((call.site = SITE, g()), SITE));
//       try { … } finally { … }       try { … } finally { call.resume(); … }
//     }                             } catch (error) { throw call.fail(error) } finally { call.leave() } }
import type { AnyNode, ArrowFunctionExpression, ForOfStatement, TryStatement, YieldExpression } from "acorn";
import { RETURNED, siteAt } from "../core/async/site.ts";
import { countBelow } from "../core/internal/sorted.ts";
import type { Edits } from "./edits.ts";
import { CALL, SCOPE, TEMPORARY } from "./names.ts";
import { fitsInBlock, functionName, type Survey, survey } from "./survey.ts";
import { type FunctionNode, isFunction, isProperty, type Path, withLabels } from "./walk.ts";

const RESUME = `${CALL}.resume();`;
const LEAVE = `}catch(${TEMPORARY}){throw ${CALL}.fail(${TEMPORARY})}finally{${CALL}.leave()}`;

// A module's prologue has these two: it hoists, pauses, and only then runs.
export const OPEN_TOP_LEVEL = `var ${CALL};try{`;
export const ENTER_TOP_LEVEL = `${CALL}=${SCOPE}.enterTopLevel();`;

/** Expressions whose value has no `then`, or was not made by a call. */
const NEVER_THENABLE = /^(Literal|TemplateLiteral|(Array|Await|Binary|Unary|Update|Function|ArrowFunction)Expression)$/;
const STARTS_NOTHING = /^(Identifier|Literal|ThisExpression|(Await|Function|ArrowFunction)Expression)$/;

/** Spells a name as js/core/modules/marks.ts requires of added code. */
function quote(name: string): string {
  const escaped = name.replace(/[^\w$#]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `"${escaped}"`;
}

/** The code of one function that can be suspended, or of such a module. */
export class AsyncBody {
  constructor(
    private readonly edits: Edits,
    private readonly found: Survey,
    private readonly isGenerator: boolean,
  ) {}

  #siteOf(node: AnyNode): number {
    const { line, column } = this.edits.source.positionOf(node.start);
    return siteAt(line, column);
  }

  /** Code that awaits `operand` on behalf of `node`. */
  awaitOf(operand: string, node: AnyNode): string {
    return `${CALL}.resume(await ${CALL}.wait(${operand},${this.#siteOf(node)}))`;
  }

  /** Passes `operand` to a method of the call. The async functions that it starts count as awaited at `node`. */
  #hand(operand: AnyNode, method: string, node: AnyNode): void {
    const site = this.#siteOf(node);
    const expect = STARTS_NOTHING.test(operand.type) ? "" : `${CALL}.site=${site},`;
    this.edits.wrap(operand, `${CALL}.${method}((${expect}`, `),${site})`);
  }

  /** In `await f(await g())`, f() starts once the inner await is over. */
  #resumeAfter(path: Path, before = ""): void {
    let expecting = "";
    for (let outer = path.parent; outer !== undefined && expecting === ""; outer = outer.parent) {
      if (outer.node.type === "AwaitExpression") expecting = `,${this.#siteOf(outer.node)}`;
      if (outer.node.type === "ReturnStatement") expecting = `,${RETURNED}`;
      if (outer.node === path.owner || outer.node.type === "BlockStatement") break;
    }
    this.edits.wrap(path.node, `${CALL}.resume(`, `${before}${expecting})`);
  }

  #rewriteYield(path: Path<YieldExpression>): void {
    const { argument, delegate } = path.node;
    this.#resumeAfter(path, argument ? "" : ` ${CALL}.yield(void 0,0)`);
    if (argument) this.#hand(argument, delegate ? "delegate" : "yield", path.node);
  }

  #rewriteLoop(path: Path<ForOfStatement>): void {
    const { node } = path;
    const { suspensions } = this.found;
    if (node.await) {
      this.edits.enclose(withLabels(path), "try{", `}finally{${RESUME}}`);
      this.#hand(node.right, "iterate", node);
      this.edits.enclose(node.body, `{${RESUME}`, "}");
    } else if (countBelow(suspensions, node.end) > countBelow(suspensions, node.body.start)) {
      // Leaving the loop runs the iterator's return().
      this.edits.enclose(node.body, "try{", `}finally{${RESUME}}`);
    }
  }

  #rewriteTry({ handler, finalizer }: TryStatement): void {
    if (handler?.param && handler.param.type !== "Identifier") {
      this.edits.enclose(handler, `catch(${TEMPORARY}){${RESUME}try{throw ${TEMPORARY}}`, "}");
    } else if (handler) {
      this.edits.insert(handler.body.start + 1, RESUME);
    }
    if (finalizer) this.edits.insert(finalizer.start + 1, RESUME);
  }

  /** In `const task = f(); …; await task`, f() counts as awaited there. */
  #rewriteStart(variable: AnyNode, value: AnyNode | null | undefined): void {
    const awaiting = variable.type === "Identifier" ? this.found.awaitedVariables.get(variable.name) : undefined;
    if (awaiting !== undefined && value && /^(Call|Chain|Array|Conditional|Logical)Expression$/.test(value.type)) {
      this.#hand(value, "started", awaiting);
    }
  }

  rewriteResult(value: AnyNode): void {
    if (this.isGenerator) {
      // It awaits what it returns.
      this.#hand(value, "wait", value);
    } else if (!NEVER_THENABLE.test(value.type)) {
      this.edits.wrap(value, `${CALL}.returned((${CALL}.site=${RETURNED},`, "))");
    }
  }

  visit(path: Path): void {
    const { node } = path;
    switch (node.type) {
      case "AwaitExpression":
        this.#resumeAfter(path);
        this.#hand(node.argument, "wait", node);
        break;
      case "YieldExpression":
        this.#rewriteYield(path as Path<typeof node>);
        break;
      case "ForOfStatement":
        this.#rewriteLoop(path as Path<typeof node>);
        break;
      case "TryStatement":
        this.#rewriteTry(node);
        break;
      case "ReturnStatement":
        if (node.argument) this.rewriteResult(node.argument);
        break;
      case "VariableDeclarator":
        this.#rewriteStart(node.id, node.init);
        break;
      case "AssignmentExpression":
        this.#rewriteStart(node.left, node.right);
        break;
      case "CallExpression":
        if (isProperty(node.callee, "push")) this.#rewriteStart(node.callee.object, node.arguments[0]);
        break;
    }
  }
}

export class AwaitRewriter {
  readonly #bodies = new Map<AnyNode, AsyncBody>();
  hasTopLevelAwait = false;

  constructor(private readonly edits: Edits) {}

  /** Call it for each node, outermost first. Returns the body that the node is in, if that can be suspended. */
  visit(path: Path): AsyncBody | undefined {
    const { node, owner } = path;
    if (node.type === "Program" && node.sourceType === "module") this.#enterModule(node);
    // Parameters are evaluated before there is a call to tell.
    const isParameter = isFunction(owner) && node.start < owner.body.start;
    const body = isParameter ? undefined : this.#bodies.get(owner);
    if (body !== undefined) body.visit(path);
    else if (node.type === "ReturnStatement" && isFunction(owner) && owner.async) this.#rewriteResult(node.argument);
    if (isFunction(node) && node.async) this.#enterFunction(path as Path<FunctionNode>);
    return body;
  }

  #enterModule(program: AnyNode & { body: AnyNode[] }): void {
    if (!this.edits.source.text.includes("await")) return;
    const found = survey(program);
    if (found.suspensions.length === 0) return;
    this.hasTopLevelAwait = true;
    this.#bodies.set(program, new AsyncBody(this.edits, found, false));
    this.edits.enclose({ start: 0, end: program.body[program.body.length - 1].end }, "", LEAVE);
  }

  /** A function that is never suspended needs no AsyncCall, but what it returns may be a thenable. */
  #rewriteResult(value: AnyNode | null | undefined): void {
    if (value && !NEVER_THENABLE.test(value.type)) this.edits.wrap(value, `${SCOPE}.returned((`, "))");
  }

  #enterFunction(path: Path<FunctionNode>): void {
    const { node } = path;
    const found = survey(node.body);
    if (found.suspensions.length === 0) {
      if (node.body.type !== "BlockStatement") this.#rewriteResult(node.body);
      return;
    }
    const body = new AsyncBody(this.edits, found, node.generator);
    this.#bodies.set(node, body);
    const enter = `const ${CALL}=${SCOPE}.enter(${quote(functionName(path))});`;
    if (node.body.type !== "BlockStatement") {
      const start = this.#endOfArrow(node as ArrowFunctionExpression);
      this.edits.wrap({ start, end: node.end }, `{${enter}try{return(`, `)${LEAVE}}`);
      body.rewriteResult(node.body);
      return;
    }
    const statements = node.body.body.filter((statement) => !("directive" in statement));
    const span = { start: statements[0].start, end: node.body.end - 1 };
    if (fitsInBlock(statements, found)) this.edits.enclose(span, `;${enter}try{`, LEAVE);
    else this.edits.enclose(span, `;${enter}`, `;${CALL}.leave()`);
  }

  /** The body's own span leaves out its parentheses. */
  #endOfArrow({ start, params }: ArrowFunctionExpression): number {
    const { source } = this.edits;
    const last = params.at(-1);
    return source.skipTokens(last?.end ?? source.skipTokens(start, "async", "("), ",", ")", "=>");
  }
}
