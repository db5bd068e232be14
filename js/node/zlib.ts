// node:zlib: gzip, deflate and brotli.
import * as native from "native:compression";
import { invalidArgType } from "../core/internal/errors.ts";
import { defineLazy, defineProperty } from "../core/internal/primordials.ts";
import { validateInteger } from "../core/internal/validate.ts";
import { constants } from "../web/compression/constants.ts";
import { FORMATS, STATUSES } from "../web/compression/engine.ts";
import { withAbsent } from "./absent/exports.ts";
import defer * as encodings from "./buffer/encodings.ts";
import defer * as streams from "./zlib/streams.ts";
import defer * as whole from "./zlib/whole.ts";

function crc32(data: unknown, value: unknown = 0): number {
  const bytes = typeof data === "string" ? encodings.utf8.encode(data) : data;
  if (!ArrayBuffer.isView(bytes)) {
    throw invalidArgType("data", "of type string or an instance of Buffer, TypedArray, or DataView", data);
  }
  validateInteger(value, "value", 0, 2 ** 32 - 1);
  return native.crc32(bytes, value);
}

/** By name and by number. */
const codes: Record<string, string | number> = {};
for (const name of STATUSES) {
  codes[name] = constants[name];
  codes[constants[name]] = name;
}

const zlib: Record<string, unknown> = { crc32, constants, codes: Object.freeze(codes) };

for (const name of Object.keys(FORMATS) as whole.FormatName[]) {
  const verb = name[0].toLowerCase() + name.slice(1);
  defineLazy(zlib, name, () => streams.classes[name], true);
  Object.assign(zlib, {
    [`create${name}`]: (options?: object) => new streams.classes[name](options),
    [`${verb}Sync`]: (input: unknown, options?: unknown) => whole.convertSync(name, input, options),
    [verb](input: unknown, options: unknown, callback?: unknown): void {
      if (typeof options === "function") whole.convert(name, input, undefined, options);
      else whole.convert(name, input, options, callback);
    },
  });
}

// Older packages read zlib's own constants from the module itself.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith("BROTLI")) defineProperty(zlib, name, { value });
}

export default withAbsent("zlib", zlib);
