// Takes the place of undici's core/util.js, with the parts of it that the web's classes use.
import defer * as buffers from "../../node/buffer/buffer.ts";
import defer * as status from "../../node/stream/status.ts";
import defer * as body from "../body.ts";

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

export const kEnumerableProperty = Object.freeze({ __proto__: null, enumerable: true });

/** The methods that may be written in any case. */
export const normalizedMethodRecordsBase: Record<string, string> = Object.create(null);
for (const method of ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT", "QUERY"]) {
  normalizedMethodRecordsBase[method] = method;
  normalizedMethodRecordsBase[method.toLowerCase()] = method;
}

export const normalizedMethodRecords = { __proto__: null, ...normalizedMethodRecordsBase, PATCH: "PATCH" };

export function isValidHTTPToken(text: string): boolean {
  return TOKEN.test(text);
}

export function isDisturbed(stream: unknown): boolean {
  return status.isDisturbed(stream);
}

export function bufferToLowerCasedHeaderName(name: buffers.Buffer): string {
  return name.toString("latin1").toLowerCase();
}

export function ReadableStreamFrom(iterable: AsyncIterable<string | Uint8Array>): object {
  const iterator = iterable[Symbol.asyncIterator]();
  return body.streamOf({
    async read() {
      const { done, value } = await iterator.next();
      return done ? undefined : buffers.Buffer.from(value);
    },
    cancel: () => iterator.return?.(),
  });
}
