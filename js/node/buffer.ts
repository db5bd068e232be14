import * as native from "native:buffer";
import { Buffer, MAX_LENGTH, settings } from "./buffer/buffer.ts";
import { invalidArgType, outOfRange } from "../core/internal/errors.ts";
import { defineLazy } from "../core/internal/primordials.ts";
import { validateNumber } from "../core/internal/validate.ts";
import defer * as types from "../core/values/types.ts";
import { atob, btoa } from "../web/base64.ts";
import defer * as blobs from "../web/blob.ts";
import defer * as blobUrls from "../web/url/blobs.ts";

const MAX_STRING_LENGTH = 2 ** 31 - 1;

function bytesOf(input: unknown): ArrayBufferView {
  if (types.isTypedArray(input)) return input;
  if (types.isAnyArrayBuffer(input)) return new Uint8Array(input);
  throw invalidArgType("input", "an instance of ArrayBuffer, Buffer, or TypedArray", input);
}

function isAscii(input: unknown): boolean {
  return native.isAscii(bytesOf(input));
}

function isUtf8(input: unknown): boolean {
  return native.isUtf8(bytesOf(input));
}

const buffer = {
  Buffer,
  atob,
  btoa,
  isAscii,
  isUtf8,
  resolveObjectURL: (url: unknown) => blobUrls.resolve(url),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES(): number {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(count: number) {
    validateNumber(count, "INSPECT_MAX_BYTES");
    if (!(count >= 0)) throw outOfRange("INSPECT_MAX_BYTES", ">= 0", count);
    settings.inspectMaxBytes = count;
  },
};
defineLazy(buffer, "Blob", () => blobs.Blob, true);
defineLazy(buffer, "File", () => blobs.File, true);

export default buffer;
