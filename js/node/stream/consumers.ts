// node:stream/consumers: all of a stream, or of any async iterable, as one value.
import defer * as blobs from "../../web/blob.ts";
import defer * as encoding from "../../web/encoding.ts";
import { Buffer } from "../buffer/buffer.ts";

type Source = AsyncIterable<unknown>;

async function blob(stream: Source): Promise<blobs.Blob> {
  const chunks: unknown[] = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new blobs.Blob(chunks);
}

async function arrayBuffer(stream: Source): Promise<ArrayBuffer> {
  return blobs.contentsOf(await blob(stream)).buffer;
}

async function buffer(stream: Source): Promise<Uint8Array> {
  return Buffer.from(await arrayBuffer(stream));
}

async function bytes(stream: Source): Promise<Uint8Array> {
  return new Uint8Array(await arrayBuffer(stream));
}

async function text(stream: Source): Promise<string> {
  const decoder = new encoding.TextDecoder();
  let result = "";
  for await (const chunk of stream) {
    result += typeof chunk === "string" ? chunk : decoder.decode(chunk as Uint8Array, { stream: true });
  }
  return result + decoder.decode();
}

async function json(stream: Source): Promise<unknown> {
  return JSON.parse(await text(stream));
}

export default { arrayBuffer, blob, buffer, bytes, text, json };
