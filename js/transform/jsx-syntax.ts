// JSX as acorn-jsx reads it, and the values of its text.
import type { AnyNode, Node, Parser } from "acorn";
import jsx from "acorn-jsx";
import entities from "acorn-jsx/xhtml.js";
import { limitNesting, type ParserClass, type ParserInternals, tokTypes } from "./parse.ts";
import { LINE_END } from "./source.ts";

export interface Name extends Node {
  readonly type: "JSXIdentifier" | "JSXNamespacedName" | "JSXMemberExpression";
}

export interface Container extends Node {
  readonly type: "JSXExpressionContainer";
  readonly expression: AnyNode | { readonly type: "JSXEmptyExpression" };
}

export interface Text extends Node {
  readonly type: "JSXText" | "Literal";
}

export interface Spread extends Node {
  readonly type: "JSXSpreadAttribute" | "JSXSpreadChild";
}

export interface Attribute extends Node {
  readonly type: "JSXAttribute";
  readonly name: Name;
  readonly value: Child | null;
}

export interface Element extends Node {
  readonly type: "JSXElement" | "JSXFragment";
  /** A fragment has none. */
  readonly openingElement?: { readonly name: Name; readonly attributes: (Attribute | Spread)[] };
  readonly children: Child[];
}

export type Child = Container | Element | Spread | Text;

interface JsxInternals extends ParserInternals {
  type: unknown;
  value: unknown;
  pos: number;
  exprAllowed: boolean;
  nextToken(): void;
  startNode(): Record<string, unknown>;
  finishNode(node: object, type: string): unknown;
  next(): void;
  eat(type: unknown): boolean;
  expect(type: unknown): void;
  parseExprAtom(...args: unknown[]): unknown;
  jsx_parseExpressionContainer(): unknown;
}

export function withJsx(base: ParserClass): ParserClass {
  const Base = jsx()(base as unknown as typeof Parser) as unknown as new (
    options: object,
    text: string,
  ) => JsxInternals;

  class JsxParser extends Base {
    /** The tokenizer guesses from the token before whether `<` starts an element, and after `await` it is wrong. */
    override parseExprAtom(...args: unknown[]): unknown {
      if (this.type === tokTypes.relational && this.value === "<") {
        this.pos = this.start;
        this.exprAllowed = true;
        this.nextToken();
      }
      return super.parseExprAtom(...args);
    }

    /** The plug-in lacks `{...children}`. */
    override jsx_parseExpressionContainer(): unknown {
      const node = this.startNode();
      this.next();
      const isSpread = this.eat(tokTypes.ellipsis);
      const isEmpty = !isSpread && this.type === tokTypes.braceR;
      node.expression = isEmpty ? { type: "JSXEmptyExpression" } : this.parseExpression();
      this.expect(tokTypes.braceR);
      return this.finishNode(node, isSpread ? "JSXSpreadChild" : "JSXExpressionContainer");
    }
  }

  limitNesting(JsxParser, ["jsx_parseElementAt"]);
  return JsxParser;
}

const ENTITY = /&(?:#(\d+)|#x([\da-f]+)|(\w+));/gi;
const LAST_CODE_POINT = 0x10ffff;

function decodeEntities(text: string): string {
  return text.replace(ENTITY, (whole, decimal?: string, hexadecimal?: string, name?: string) => {
    if (name !== undefined) return Object.hasOwn(entities, name) ? entities[name] : whole;
    const code = Number(decimal ?? `0x${hexadecimal}`);
    return code <= LAST_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/** White space next to a line break goes, and what is left of the lines is joined by single spaces. */
export function valueOfText(raw: string): string {
  const lines = raw.split(LINE_END).map((line, index, { length }) => {
    const rest = index > 0 ? line.trimStart() : line;
    return index < length - 1 ? rest.trimEnd() : rest;
  });
  return decodeEntities(lines.filter((line) => line !== "").join(" "));
}

export function valueOfString(raw: string): string {
  return decodeEntities(raw.slice(1, -1).replace(/\r\n?/g, "\n"));
}
