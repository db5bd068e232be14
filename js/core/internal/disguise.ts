// Function.prototype.toString, which shows a translated function as it was written, and a replaced built-in as native.
import defer * as marks from "../modules/marks.ts";
import { replaceStandard } from "./originals.ts";
import { apply } from "./primordials.ts";

const { toString: textInEngine } = Function.prototype;
const standIns = new WeakMap<object, unknown>();

/** Libraries test a built-in's text, and put their own in the place of one that is not native. */
export function disguise(replacement: object, original: object): void {
  standIns.set(replacement, standIns.get(original) ?? original);
}

export function replaceBuiltIn(holder: object, name: string, replacement: object): void {
  disguise(replacement, (holder as Record<string, object>)[name]);
  replaceStandard(holder, name, replacement);
}

const methods = {
  toString(this: object): string {
    const text: string = apply(textInEngine, standIns.get(this) ?? this, []);
    return text.includes("\x02") || text.includes("\\u202") ? marks.originalCode(text) : text;
  },
};
replaceBuiltIn(Function.prototype, "toString", methods.toString);
