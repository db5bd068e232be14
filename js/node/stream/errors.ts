// The errors of node:stream.
import { AbortError, type CodedError, codedError, describeType, invalidArgType } from "../../core/internal/errors.ts";
import { isArray } from "../../core/internal/primordials.ts";

export function abortedBy(signal: { reason?: unknown }): AbortError {
  return new AbortError(undefined, { cause: signal.reason });
}

export function alreadyFinished(): CodedError {
  return codedError(Error, "ERR_STREAM_ALREADY_FINISHED", "Cannot call end after a stream was finished");
}

export function calledTwice(): CodedError {
  return codedError(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times");
}

export function cannotPipe(): CodedError {
  return codedError(Error, "ERR_STREAM_CANNOT_PIPE", "Cannot pipe, not readable");
}

export function destroyed(action: string): CodedError {
  return codedError(Error, "ERR_STREAM_DESTROYED", `Cannot call ${action} after a stream was destroyed`);
}

export function invalidChunk(chunk: unknown): CodedError {
  return invalidArgType("chunk", "of type string or an instance of Buffer, TypedArray, or DataView", chunk);
}

export function invalidReturn(expected: string, name: string, actual: unknown): CodedError {
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${describeType(actual)}.`;
  return codedError(TypeError, "ERR_INVALID_RETURN_VALUE", message);
}

export function missingArgument(name: string): CodedError {
  return codedError(TypeError, "ERR_MISSING_ARGS", `The "${name}" argument must be specified`);
}

export function notAStream(stream: unknown): CodedError {
  return invalidArgType("stream", "an instance of ReadableStream, WritableStream, or Stream", stream);
}

export function notImplemented(method: string): CodedError {
  return codedError(Error, "ERR_METHOD_NOT_IMPLEMENTED", `The ${method} method is not implemented`);
}

export function nullChunk(): CodedError {
  return codedError(TypeError, "ERR_STREAM_NULL_VALUES", "May not write null values to stream");
}

export function prematureClose(): CodedError {
  return codedError(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close");
}

export function isPrematureClose(error: unknown): boolean {
  return (error as CodedError | undefined)?.code === "ERR_STREAM_PREMATURE_CLOSE";
}

export function pushAfterEnd(): CodedError {
  return codedError(Error, "ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF");
}

export function unableToPipe(): CodedError {
  return codedError(Error, "ERR_STREAM_UNABLE_TO_PIPE", "Cannot pipe to a closed or destroyed stream");
}

export function unknownEncoding(encoding: unknown): CodedError {
  return codedError(TypeError, "ERR_UNKNOWN_ENCODING", `Unknown encoding: ${String(encoding)}`);
}

export function unshiftAfterEnd(): CodedError {
  return codedError(Error, "ERR_STREAM_UNSHIFT_AFTER_END_EVENT", "stream.unshift() after end event");
}

export function writeAfterEnd(): CodedError {
  return codedError(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
}

/** One error for two failures, which looks like the main one. Either may be absent. */
export function combine<Failure>(main: Failure, other: Failure): Failure {
  if (!main || !other || main === other) return other || main;
  const { errors, message, code } = main as Partial<AggregateError & CodedError>;
  if (isArray(errors)) {
    errors.push(other);
    return main;
  }
  return Object.assign(new AggregateError([main, other], message), { code }) as Failure;
}
