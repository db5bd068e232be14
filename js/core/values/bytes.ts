import { isAnyArrayBuffer } from "./types.ts";

/** The memory of a buffer, or of any view of one, as bytes. One that has been transferred has none. */
export function bytesOf(value: unknown): Uint8Array | undefined {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !isAnyArrayBuffer(value)) return undefined;
  if (value.byteLength === 0) return new Uint8Array(0);
  return isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);
}
