// Gives the errors of web-streams-polyfill the codes of Node's. Those about a stream's state get Node's wording too,
// since libraries look for it.
import { codedError } from "../../core/internal/errors.ts";

const STATES: [pattern: RegExp, wording: string][] = [
  [/exclusive reading|already has a reader/, "ReadableStream is locked"],
  [/exclusive writing|already has a writer/, "WritableStream is locked"],
  [/on a locked ReadableStream/, "The ReadableStream is locked"],
  [/on a locked WritableStream/, "The WritableStream is locked"],
  [/^The stream is not in a state/, "Controller is already closed"],
  [/^stream is closed or draining|do not close it again|not in the readable state/, "ReadableStream is already closed"],
  [/released reader/, "The reader is not attached to a stream"],
  [/^Reader was released/, "Releasing reader"],
  [/released writer/, "Writer is not bound to a WritableStream"],
  [/^Writer was released/, "Writer has been released"],
  [/closing or closed|not in the writable state/, "WritableStream is closed"],
  [/already-closing/, "Failure to close WritableStream"],
  [/^the destination writable stream closed/, "Destination WritableStream is closed"],
  [/^Readable side is not/, "Unable to enqueue"],
  [/^TransformStream terminated/, "TransformStream has been terminated"],
  [/^chunk.*(non-zero byteLength|detached)/, "chunk ArrayBuffer is zero-length or detached"],
];

const CODES: [pattern: RegExp, code: string][] = [
  [/can only be used on/, "ERR_INVALID_THIS"],
  [/^Illegal constructor/, "ERR_ILLEGAL_CONSTRUCTOR"],
  [/not iterable/, "ERR_ARG_NOT_ITERABLE"],
  [/detached|invalidated|non-zero byteLength|^Insufficient|^The (iterator|promise)/, "ERR_INVALID_STATE"],
  [/is not an? (?!valid)|must be an? |array buffer views/, "ERR_INVALID_ARG_TYPE"],
  [/is required/, "ERR_MISSING_ARGS"],
];

export function inNodeForm(Type: new (message: string) => Error, message: string): Error {
  const state = STATES.find(([pattern]) => pattern.test(message));
  if (state !== undefined) return codedError(Type, "ERR_INVALID_STATE", `Invalid state: ${state[1]}`);
  return codedError(Type, CODES.find(([pattern]) => pattern.test(message))?.[1] ?? "ERR_INVALID_ARG_VALUE", message);
}
