// Buffer, put together from the files beside this one.
import { invalidArgType } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import defer * as keys from "../../core/values/keys.ts";
import type { InspectOptions } from "../util/inspect.ts";
import { type Buffer as Bytes, FastBuffer } from "./class.ts";
import { statics } from "./create.ts";
import { encodingNamed } from "./encodings.ts";
import { numberMethods } from "./numbers.ts";
import { patternMethods } from "./patterns.ts";
import { rangeMethods } from "./ranges.ts";
import { encodingMethods, textMethods } from "./text.ts";

export { adoptAsBuffer, MAX_LENGTH } from "./class.ts";

export const settings = { inspectMaxBytes: 50 };

type Inspect = (value: unknown, options: object) => string;

const descriptions = {
  inspect(this: Bytes, _depth?: number, options?: InspectOptions, inspect?: Inspect): string {
    const count = Math.min(Math.floor(settings.inspectMaxBytes), this.length);
    const shown = encodingNamed("hex")
      .read(this, 0, count)
      .replace(/..(?=.)/g, "$& ");
    const hidden = this.length - settings.inspectMaxBytes;
    const parts = [hidden > 0 ? `${shown} ... ${hidden} more byte${hidden > 1 ? "s" : ""}` : shown];
    const names = keys.keysBesideIndices(this).filter((key) => keys.isEnumerable(this, key));
    if (inspect !== undefined && names.length > 0) {
      const extras = Object.fromEntries(names.map((key) => [key, Reflect.get(this, key)]));
      parts.push(inspect(extras, { ...options, breakLength: Infinity, compact: true }).slice(2, -2));
    }
    return `<${this.constructor.name} ${parts.filter(Boolean).join(", ")}>`;
  },

  toJSON(this: Bytes): { type: string; data: number[] } {
    return { type: "Buffer", data: Array.from(this) };
  },
};

/** The deprecated way to make one, with or without `new`. */
function construct(value: unknown, encodingOrOffset?: unknown, length?: unknown): Bytes {
  if (typeof value !== "number") return statics.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === "string") throw invalidArgType("string", "of type string", value);
  return statics.alloc(value);
}

export type Buffer = Bytes;
/** There is no pool, so `poolSize` changes nothing. */
export const Buffer = Object.assign(construct, { poolSize: 65_536 }, statics) as typeof statics & {
  prototype: Bytes;
};

const { prototype } = FastBuffer;
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, "name", { value: "Buffer" });
Object.defineProperty(Buffer, "prototype", { value: prototype });
Object.defineProperty(Buffer, Symbol.species, { value: FastBuffer, configurable: true });
defineHidden(prototype, "constructor", Buffer);

Object.assign(prototype, numberMethods, encodingMethods, textMethods, rangeMethods, patternMethods, descriptions, {
  toLocaleString: textMethods.toString,
  [Symbol.for("nodejs.util.inspect.custom")]: descriptions.inspect,
});
for (const [name, source] of Object.entries({ parent: "buffer", offset: "byteOffset" })) {
  Object.defineProperty(prototype, name, {
    enumerable: true,
    get(this: unknown): unknown {
      return this instanceof FastBuffer ? Reflect.get(this, source) : undefined;
    },
  });
}
