// Blob and File. A blob is a list of pieces that nothing can change, so slices and clones share its memory.
import { invalidArgType, invalidArgValue } from "../core/internal/errors.ts";
import { countBelow } from "../core/internal/sorted.ts";
import { decodeUtf8, encodeUtf8 } from "native:utf8";
import defer * as types from "../core/values/types.ts";
import defer * as textStreams from "./streams/text.ts";
import defer * as streams from "./streams.ts";
import {
  conversionError,
  customInspect,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  missingArguments,
  showFields,
  showName,
  toDOMString,
  toUSVString,
} from "./webidl.ts";

interface BlobOptions {
  type?: unknown;
  endings?: unknown;
  lastModified?: unknown;
}

interface Contents {
  /** None is empty. */
  readonly pieces: readonly Uint8Array[];
  /** Where each piece ends. */
  readonly ends: readonly number[];
  readonly size: number;
  readonly type: string;
}

const BYTE_ORDER_MARK = "\ufeff";

/** Undefined unless the value is a blob. Blob defines it, since only Blob can read its own field. */
let contentsIn: (value: unknown) => Contents | undefined;

function checkedContents(receiver: unknown): Contents {
  const contents = contentsIn(receiver);
  if (contents === undefined) throw invalidThis("Blob");
  return contents;
}

function mediaType(given: unknown): string {
  const type = given === undefined ? "" : toDOMString(given);
  return /[^ -~]/.test(type) ? "" : type.toLowerCase();
}

function piecesOf(part: unknown, usesNativeEndings: boolean): readonly Uint8Array[] {
  const contents = contentsIn(part);
  if (contents !== undefined) return contents.pieces;
  if (ArrayBuffer.isView(part)) return [new Uint8Array(part.buffer, part.byteOffset, part.byteLength).slice()];
  if (isObject(part) && types.isAnyArrayBuffer(part)) return [new Uint8Array(part).slice()];
  const text = toUSVString(part);
  return [encodeUtf8(usesNativeEndings ? text.replace(/\r\n?/g, "\n") : text)];
}

function contentsWith(pieces: readonly Uint8Array[], type: unknown): Contents {
  let size = 0;
  const ends = pieces.map((piece) => {
    size += piece.length;
    return size;
  });
  return { pieces, ends, size, type: mediaType(type) };
}

function contentsFrom(parts: unknown, options: BlobOptions | null | undefined): Contents {
  if (Object(parts) !== parts || typeof (parts as Iterable<unknown>)[Symbol.iterator] !== "function") {
    throw conversionError("Value cannot be converted to sequence.");
  }
  if (options !== undefined && options !== null && Object(options) !== options) {
    throw invalidArgType("options", "a dictionary", options);
  }
  const endings = options?.endings === undefined ? "transparent" : toDOMString(options.endings);
  if (endings !== "transparent" && endings !== "native") throw invalidArgValue("options.endings", endings);

  const pieces: Uint8Array[] = [];
  for (const part of parts as Iterable<unknown>) {
    for (const piece of piecesOf(part, endings === "native")) {
      if (piece.length > 0) pieces.push(piece);
    }
  }
  return contentsWith(pieces, options?.type);
}

/** A position from the start or, if negative, from the end. Web IDL rounds a half to the even side. */
function positionIn(size: number, given: unknown): number {
  const exact = Number(given) || 0;
  const position = Math.abs(exact % 1) === 0.5 ? 2 * Math.round(exact / 2) : Math.round(exact);
  return position < 0 ? Math.max(size + position, 0) : Math.min(position, size);
}

function piecesBetween({ pieces, ends }: Contents, start: number, end: number): Uint8Array[] {
  const kept: Uint8Array[] = [];
  for (let index = countBelow(ends, start + 1), position = start; position < end; position = ends[index++]) {
    const offset = ends[index] - pieces[index].length;
    kept.push(pieces[index].subarray(position - offset, end - offset));
  }
  return kept;
}

export function isBlob(value: unknown): value is Blob {
  return contentsIn(value) !== undefined;
}

/** A copy of its bytes. */
export function contentsOf(blob: Blob): Uint8Array<ArrayBuffer> {
  const { pieces, size } = checkedContents(blob);
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

function streamOf({ pieces }: Contents): streams.ReadableStream<Uint8Array> {
  let next = 0;
  return new streams.ReadableStream({
    type: "bytes",
    pull(controller) {
      // The stream takes the memory that it is given.
      if (next < pieces.length) controller.enqueue(pieces[next++].slice());
      if (next < pieces.length) return;
      controller.close();
      controller.byobRequest?.respond(0);
    },
  });
}

export class Blob {
  #contents: Contents;

  static {
    contentsIn = (value) => (isObject(value) && #contents in value ? value.#contents : undefined);
  }

  constructor(parts: Iterable<unknown> = [], options: BlobOptions | null | undefined = undefined) {
    this.#contents = contentsFrom(parts, options);
  }

  get type(): string {
    return checkedContents(this).type;
  }

  get size(): number {
    return checkedContents(this).size;
  }

  slice(start: unknown = 0, end: unknown = Infinity, type: unknown = ""): Blob {
    const contents = checkedContents(this);
    const pieces = piecesBetween(contents, positionIn(contents.size, start), positionIn(contents.size, end));
    const blob = new Blob();
    blob.#contents = contentsWith(pieces, type);
    return blob;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return contentsOf(this).buffer;
  }

  async text(): Promise<string> {
    const text = decodeUtf8(contentsOf(this));
    return text[0] === BYTE_ORDER_MARK ? text.slice(1) : text;
  }

  async bytes(): Promise<Uint8Array> {
    return contentsOf(this);
  }

  stream(): streams.ReadableStream<Uint8Array> {
    return streamOf(checkedContents(this));
  }

  textStream(): streams.ReadableStream<string> {
    return streamOf(checkedContents(this)).pipeThrough(new textStreams.TextDecoderStream());
  }

  [customInspect](depth: number, options: InspectOptions): string {
    const { size, type } = this;
    return depth < 0 ? showName(this, options) : showFields(this, { size, type }, options);
  }
}
defineInterface(Blob, "Blob");

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(parts: Iterable<unknown>, name: unknown, options: BlobOptions | null | undefined = undefined) {
    // biome-ignore lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
    if (arguments.length < 2) throw missingArguments("fileBits", "fileName");
    super(parts, options);
    this.#name = toUSVString(name);
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  static #checked(receiver: unknown): File {
    if (isObject(receiver) && #name in receiver) return receiver;
    throw invalidThis("File");
  }

  get name(): string {
    return File.#checked(this).#name;
  }

  get lastModified(): number {
    return File.#checked(this).#lastModified;
  }

  override [customInspect](depth: number, options: InspectOptions): string {
    const { size, type, name, lastModified } = this;
    return depth < 0 ? showName(this, options) : showFields(this, { size, type, name, lastModified }, options);
  }
}
defineInterface(File, "File");

/** For structuredClone(). */
export function cloneBlob(blob: Blob): Blob {
  const { type } = checkedContents(blob);
  if (!(blob instanceof File)) return new Blob([blob], { type });
  return new File([blob], blob.name, { type, lastModified: blob.lastModified });
}
