// A parser that steps over the bodies, arguments and literals in which only uses of imports need rewriting. To it, and in
// its tree, their brackets are empty. src/modules/outline.hpp finds them.
import { outlineOf } from "native:translator";
import type { AnyNode } from "acorn";
import { type ParserClass, type ParserInternals, tokTypes } from "./parse.ts";
import { isProperty } from "./walk.ts";

/** Outline::Role. */
export enum Role {
  Value,
  Callee,
  /** The line before may have no semicolon. */
  CalleeAfterStatement,
}

/** Stands in the tree for a stretch that has variables which may be imports. */
export interface Skimmed {
  readonly type: "Skimmed";
  /** The start, end and Role of each. */
  readonly uses: Int32Array;
}

export const FIELDS_OF_USE = 3;
const FIELDS_OF_STRETCH = 4;

type Node = AnyNode & { skimmed?: Skimmed };

interface SkimmingInternals extends ParserInternals {
  readonly type: unknown;
  readonly canAwait: boolean;
  pos: number;
  parseExprAtom(errors: unknown, forInit: unknown, forNew: unknown): Node;
  parseFunctionBody(node: unknown, isArrow: unknown, isMethod: unknown, forInit: unknown): void;
  parseSubscript(...args: unknown[]): Node;
}

const { braceL, bracketL, parenL } = tokTypes;

function integersOf({ buffer }: Uint8Array): Int32Array {
  return new Int32Array(buffer);
}

export function withSkimming(base: ParserClass): ParserClass {
  const Base = base as new (options: object, text: string) => SkimmingInternals;

  return class SkimmingParser extends Base {
    readonly #stretches: Int32Array;
    readonly #uses: Int32Array;
    readonly #hasAsyncCode: boolean;
    #next = 0;

    constructor(options: object, text: string) {
      super(options, text);
      const { stretches, uses } = outlineOf(text);
      this.#stretches = integersOf(stretches);
      this.#uses = integersOf(uses);
      this.#hasAsyncCode = /\ba(?:sync|wait)\b/.test(text);
    }

    /** If a stretch opens with this token, its closing bracket will be the next. */
    #skim(): Skimmed | undefined {
      const stretches = this.#stretches;
      let index = this.#next;
      while (index < stretches.length && stretches[index] < this.start) index += FIELDS_OF_STRETCH;
      this.#next = index;
      if (index === stretches.length || stretches[index] !== this.start) return undefined;
      this.pos = stretches[index + 1];
      const firstUse = stretches[index + 2];
      const endOfUses = stretches[index + 3];
      if (firstUse === endOfUses) return undefined;
      return { type: "Skimmed", uses: this.#uses.subarray(firstUse * FIELDS_OF_USE, endOfUses * FIELDS_OF_USE) };
    }

    /** In an async function, even an expression with no `await` can tell what the function will wait for. */
    #skimExpression(): Skimmed | undefined {
      return this.#hasAsyncCode && this.canAwait ? undefined : this.#skim();
    }

    override parseFunctionBody(
      node: { async: boolean; body: Node },
      isArrow: unknown,
      isMethod: unknown,
      forInit: unknown,
    ): void {
      const skimmed = this.type === braceL && !node.async ? this.#skim() : undefined;
      super.parseFunctionBody(node, isArrow, isMethod, forInit);
      if (skimmed !== undefined) node.body.skimmed = skimmed;
    }

    override parseExprAtom(errors: unknown, forInit: unknown, forNew: unknown): Node {
      const skimmed = this.type === braceL || this.type === bracketL ? this.#skimExpression() : undefined;
      const node = super.parseExprAtom(errors, forInit, forNew);
      if (skimmed !== undefined) node.skimmed = skimmed;
      return node;
    }

    override parseSubscript(
      callee: Node,
      start: unknown,
      place: unknown,
      noCalls: unknown,
      mayBeArrow: unknown,
      isChained: unknown,
      forInit: unknown,
    ): Node {
      const isPlainCall = this.type === parenL && !noCalls && !mayBeArrow && !isProperty(callee, "then");
      const skimmed = isPlainCall ? this.#skimExpression() : undefined;
      const node = super.parseSubscript(callee, start, place, noCalls, mayBeArrow, isChained, forInit);
      if (skimmed !== undefined) node.skimmed = skimmed;
      return node;
    }
  };
}
