// TextEncoder and TextDecoder: Node's argument checks and errors, over the codecs of @exodus/bytes.
import { codedError, quietlyCodedError, invalidArgType } from "../core/internal/errors.ts";
import { validateString } from "../core/internal/validate.ts";
import defer * as types from "../core/values/types.ts";
import defer * as codecs from "./codecs.ts";
import defer * as legacyCodecs from "./legacy-codecs.ts";
import {
  conversionError,
  customInspect,
  defineInterface,
  type InspectOptions,
  invalidThis,
  isObject,
  showFields,
  showName,
} from "./webidl.ts";

type Decoder = InstanceType<typeof codecs.TextDecoder>;

const MULTI_BYTE = /^(?:big5|euc-jp|euc-kr|gb18030|gbk|iso-2022-jp|shift_jis)$/;

function checkOptions(options: unknown): void {
  if (Object(options) !== options && options !== null) throw invalidArgType("options", "of type object", options);
}

export class TextEncoder {
  readonly #encoding = "utf-8";

  /** Calling it throws unless the receiver is an encoder. */
  #check(): void {}

  get encoding(): string {
    return this.#encoding;
  }

  encode(input = ""): Uint8Array {
    this.#check();
    return codecs.utf8fromStringLoose(`${input}`);
  }

  encodeInto(source: string, destination: Uint8Array): { read: number; written: number } {
    this.#check();
    validateString(source, "src");
    if (!(destination instanceof Uint8Array)) throw invalidArgType("dest", "an instance of Uint8Array", destination);
    return new codecs.TextEncoder().encodeInto(source, destination);
  }

  [customInspect](depth: number): object {
    return depth < 0 ? this : { encoding: this.#encoding };
  }
}
defineInterface(TextEncoder, "TextEncoder");

export class TextDecoder {
  readonly #decoder: Decoder;

  constructor(label = "utf-8", options: { fatal?: boolean; ignoreBOM?: boolean } | null = {}) {
    const name = `${label}`;
    checkOptions(options);
    const encoding = codecs.normalizeEncoding(name);
    if (encoding === null || encoding === "replacement") {
      throw codedError(RangeError, "ERR_ENCODING_NOT_SUPPORTED", `The "${name}" encoding is not supported`);
    }
    const library = MULTI_BYTE.test(encoding) ? legacyCodecs : codecs;
    this.#decoder = new library.TextDecoder(encoding, { fatal: options?.fatal, ignoreBOM: options?.ignoreBOM });
  }

  static #of(receiver: unknown): Decoder {
    if (isObject(receiver) && #decoder in receiver) return receiver.#decoder;
    throw invalidThis("TextDecoder");
  }

  decode(
    input: ArrayBufferLike | ArrayBufferView | undefined = undefined,
    options: { stream?: boolean } | null = {},
  ): string {
    const decoder = TextDecoder.#of(this);
    checkOptions(options);
    if (input !== undefined && !ArrayBuffer.isView(input) && !types.isAnyArrayBuffer(input)) {
      throw conversionError(
        'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.',
      );
    }
    const stream = !!options?.stream;
    try {
      return decoder.decode(input as Uint8Array | undefined, { stream });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      const message = `The encoded data was not valid for encoding ${decoder.encoding}`;
      throw quietlyCodedError(TypeError, "ERR_ENCODING_INVALID_ENCODED_DATA", message);
    }
  }

  get encoding(): string {
    return TextDecoder.#of(this).encoding;
  }

  get fatal(): boolean {
    return TextDecoder.#of(this).fatal;
  }

  get ignoreBOM(): boolean {
    return TextDecoder.#of(this).ignoreBOM;
  }

  [customInspect](depth: number, options: InspectOptions): string | this {
    const { encoding, fatal, ignoreBOM } = TextDecoder.#of(this);
    return depth < 0 ? showName(this, options) : showFields(this, { encoding, fatal, ignoreBOM }, options);
  }
}
defineInterface(TextDecoder, "TextDecoder");
