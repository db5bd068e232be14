// JSX to calls, as tsc makes them. Each expression stays where it is, and only the text between them is replaced, so no
// line moves.
//
//     <a href={url}>Hi</a>     factory("a", {"href": url}, "Hi")     _jsx("a", {"href": url, children: "Hi"})
import type { Program } from "acorn";
import { Edits, type Span } from "./edits.ts";
import { Fault } from "./fault.ts";
import { type JsxSettings, withPragmas } from "./jsx-settings.ts";
import type { Attribute, Child, Element, Name, Spread } from "./jsx-syntax.ts";
import { valueOfString, valueOfText, withJsx } from "./jsx-syntax.ts";
import { type Goal, parse, StrippedParser } from "./parse.ts";
import { blank, Source } from "./source.ts";
import type { Stripped } from "./typescript.ts";
import { walk } from "./walk.ts";

/** New code, or a stretch of the source that stays. */
type Piece = string | Span;

/** What the automatic runtime provides, and `keyed`, which is the prelude's own. */
type Helper = "jsx" | "jsxs" | "Fragment" | "createElement" | "keyed";

const JsxParser = withJsx(StrippedParser);

const DOTTED_NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*(\.[\p{ID_Start}$_][\p{ID_Continue}$]*)*$/u;
/** The runtime takes the key after the props. Its expression cannot move, so `keyed` takes it out of them. */
const KEY = '" key"';

function quote(text: string): string {
  return JSON.stringify(text).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

function listOf(items: Piece[][]): Piece[] {
  return items.flatMap((item, index) => (index === 0 ? item : [",", ...item]));
}

class JsxRewriter {
  readonly edits: Edits;
  readonly #helpers = new Map<Helper, string>();

  constructor(
    private readonly source: Source,
    private readonly settings: JsxSettings,
  ) {
    this.edits = new Edits(source);
  }

  #textOf({ start, end }: Span): string {
    return this.source.text.slice(start, end);
  }

  #helper(helper: Helper): string {
    let name = this.#helpers.get(helper);
    if (name !== undefined) return name;
    name = `_${helper}`;
    for (let number = 1; this.source.text.includes(name); number++) name = `_${helper}_${number}`;
    this.#helpers.set(helper, name);
    return name;
  }

  #setting(name: "factory" | "fragment", element: Element): string {
    const value = this.settings[name];
    if (DOTTED_NAME.test(value)) return value;
    const message = `The JSX ${name} must be a name such as h or React.createElement, and is ${quote(value)}`;
    throw new Fault(message, this.source.positionOf(element.start), "ERR_INVALID_JSX_FACTORY");
  }

  #spell(name: Name): string {
    // There may be space and comments around the colon.
    const { namespace, name: local } = name as Name & Record<"namespace" | "name", Span>;
    return name.type === "JSXNamespacedName" ? `${this.#textOf(namespace)}:${this.#textOf(local)}` : this.#textOf(name);
  }

  #typeOf(element: Element): Piece {
    const name = element.openingElement?.name;
    if (name === undefined) {
      return this.settings.isAutomatic ? this.#helper("Fragment") : this.#setting("fragment", element);
    }
    const text = this.#spell(name);
    const isIntrinsic = name.type !== "JSXMemberExpression" && text !== "this" && /^[a-z]|[-:]/.test(text);
    return isIntrinsic ? quote(text) : name;
  }

  /** Nothing for a child that does not count. */
  #valueOf(node: Child): Piece[] {
    const inside = { start: node.start + 1, end: node.end - 1 };
    switch (node.type) {
      case "JSXExpressionContainer":
        if (node.expression.type === "JSXEmptyExpression") return [];
        return node.expression.type === "SequenceExpression" ? ["(", inside, ")"] : [inside];
      case "JSXSpreadAttribute":
      case "JSXSpreadChild":
        return [inside];
      case "Literal":
        return [quote(valueOfString(this.#textOf(node)))];
      case "JSXText": {
        const text = valueOfText(this.#textOf(node));
        return text === "" ? [] : [quote(text)];
      }
      default:
        return [node];
    }
  }

  #isKey(attribute: Attribute | Spread): boolean {
    return attribute.type === "JSXAttribute" && this.#textOf(attribute.name) === "key";
  }

  #propertyOf(attribute: Attribute | Spread, setsKeyApart: boolean): Piece[] {
    if (attribute.type !== "JSXAttribute") return this.#valueOf(attribute);
    const { name, value } = attribute;
    if (value?.type === "JSXSpreadChild")
      throw new Fault("Unexpected token '...'", this.source.positionOf(value.start));
    let key = setsKeyApart && this.#isKey(attribute) ? KEY : quote(this.#spell(name));
    if (key === '"__proto__"') key = `[${key}]`;
    return [`${key}:`, ...(value === null ? ["true"] : this.#valueOf(value))];
  }

  #callOf(element: Element): Piece[] {
    const attributes = element.openingElement?.attributes ?? [];
    const children = element.children.map((child) => this.#valueOf(child)).filter((pieces) => pieces.length > 0);
    const type = this.#typeOf(element);
    const keyIndex = attributes.findLastIndex((attribute) => this.#isKey(attribute));
    const spreadIndex = attributes.findIndex((attribute) => attribute.type !== "JSXAttribute");

    // The automatic runtime would let a spread's key win over one that follows it.
    const isClassic = !this.settings.isAutomatic || (spreadIndex >= 0 && keyIndex > spreadIndex);
    const properties = attributes.map((attribute) => this.#propertyOf(attribute, !isClassic));
    if (isClassic) {
      const factory = this.settings.isAutomatic ? this.#helper("createElement") : this.#setting("factory", element);
      const props = properties.length > 0 ? ["{", ...listOf(properties), "}"] : ["null"];
      return [` ${factory}(`, ...listOf([[type], props, ...children]), ")"];
    }

    const areMany = children.length > 1 || element.children.some((child) => child.type === "JSXSpreadChild");
    if (children.length > 0)
      properties.push(["children:", ...(areMany ? ["[", ...listOf(children), "]"] : children[0])]);
    const callee = ` ${this.#helper(areMany ? "jsxs" : "jsx")}(`;
    const args = [type, ",{", ...listOf(properties), "}"];
    return keyIndex < 0 ? [callee, ...args, ")"] : [callee, `...${this.#helper("keyed")}(`, ...args, "))"];
  }

  #replace(span: Span, code: string): void {
    const { start } = span;
    const text = this.#textOf(span);
    // Spaces keep the place of each later line's first token.
    const [{ length }] = /^.*/.exec(text) as RegExpExecArray;
    this.edits.overwrite({ start, end: start }, code);
    if (length > 0) this.edits.overwrite({ start, end: start + length }, "");
    if (length === text.length) return;
    this.edits.overwrite({ start: start + length, end: span.end }, blank(text.slice(length)));
  }

  /** Call it for the outermost elements first. */
  rewrite(element: Element): void {
    let start = element.start;
    let code = "";
    for (const piece of this.#callOf(element)) {
      if (typeof piece === "string") {
        code += piece;
        continue;
      }
      this.#replace({ start, end: piece.start }, code);
      [start, code] = [piece.end, ""];
    }
    this.#replace({ start, end: element.end }, code);
  }

  /** Declares the helpers that were used. */
  addPrelude({ body, sourceType }: Program): void {
    let prelude = "";
    for (const [helper, name] of this.#helpers) {
      const from = quote(this.settings.importSource + (helper === "createElement" ? "" : "/jsx-runtime"));
      if (helper === "keyed") prelude += `function ${name}(type,{${KEY}:key,...props}){return[type,props,key]}`;
      else if (sourceType === "module") prelude += `import{${helper} as ${name}}from${from};`;
      else prelude += `const{${helper}:${name}}=require(${from});`;
    }
    const start = body.findLast((statement) => "directive" in statement)?.end ?? 0;
    if (prelude !== "") this.edits.prefix(start, `;${prelude}`);
  }
}

/**
 * Throws Fault.
 * @param original The source before its types were stripped, which may have taken its first comments along.
 */
export function compileJsx(stripped: Stripped, original: string, goal: Goal, settings: JsxSettings): Stripped {
  const source = new Source(stripped.code);
  const comments = [original.slice(0, new Source(original).skipTrivia(0))];
  const onComment = (_isBlock: boolean, comment: string): unknown => comments.push(comment);
  const program = parse(source, goal, JsxParser, { onComment });

  const rewriter = new JsxRewriter(source, withPragmas(settings, comments));
  walk(program, ({ node }) => {
    const element = node as unknown as Element;
    if (element.type === "JSXElement" || element.type === "JSXFragment") rewriter.rewrite(element);
  });
  rewriter.addPrelude(program);
  const { body, editsMap } = rewriter.edits.apply();
  return { code: body, typesMap: `${editsMap} ${stripped.typesMap}`.trim() };
}
