// Hash and Hmac. Both are Transforms, but few are used as streams, so one is set up as such only when it is.
import * as native from "native:crypto";
import { quietlyCodedError } from "../../core/internal/errors.ts";
import { apply, defineProperty } from "../../core/internal/primordials.ts";
import { validateString } from "../../core/internal/validate.ts";
import { type Digest, findDigest } from "../../web/crypto/digests.ts";
import { addMembers } from "../stream/base.ts";
import { Transform } from "../stream/transform.ts";
import type { Transform as TransformStream } from "../stream/types.ts";
import { type HashOptions, lengthToAskFor, readOutputLength } from "./hash-once.ts";
import { encodeResult, finalized, readData, readDigest, readKey } from "./input.ts";

const STATE = Symbol("state");

/** What a hash and an HMAC have in common. */
abstract class Summing {
  /** Whether digest() has been called. A stream that has ended has its result, but is not finalized. */
  isFinalized = false;
  #result: Uint8Array | undefined;

  update(data: string | ArrayBufferView): void {
    if (this.isFinalized || this.#result !== undefined) throw finalized();
    this.add(data);
  }

  /** Each call gives bytes of their own. */
  result(): Uint8Array {
    if (this.#result !== undefined) return new Uint8Array(this.#result);
    this.#result = this.finish();
    return this.isFinalized ? this.#result : this.result();
  }

  protected abstract add(data: string | ArrayBufferView): void;
  protected abstract finish(): Uint8Array;
}

/** Most hashes are of one text, which takes one native call and no native object. */
class Hashing extends Summing {
  readonly #digest: Digest;
  readonly #length: number | undefined;
  #running: native.Hash | undefined;
  #onlyText = "";

  constructor(digest: Digest, options: HashOptions | undefined) {
    super();
    const length = lengthToAskFor(digest, readOutputLength(options, "options.outputLength"));
    if (length === null) {
      const message = "error:030000B2:digital envelope routines::not XOF or invalid length";
      throw quietlyCodedError(Error, "ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH", message);
    }
    this.#digest = digest;
    this.#length = length;
  }

  copy(options: HashOptions | undefined): Hashing {
    if (this.isFinalized) throw finalized();
    const copy = new Hashing(this.#digest, options);
    copy.#running = this.#running?.copy();
    copy.#onlyText = this.#onlyText;
    return copy;
  }

  protected add(data: string | ArrayBufferView): void {
    if (this.#running === undefined) {
      if (this.#onlyText === "" && typeof data === "string") {
        this.#onlyText = data;
        return;
      }
      this.#running = new native.Hash(this.#digest.handle);
      if (this.#onlyText !== "") this.#running.update(this.#onlyText);
      this.#onlyText = "";
    }
    this.#running.update(data);
  }

  protected finish(): Uint8Array {
    return this.#running?.finish(this.#length) ?? native.hash(this.#digest.handle, this.#onlyText, this.#length);
  }
}

class Authenticating extends Summing {
  readonly #running: native.Hmac;

  constructor(digest: Digest, key: Uint8Array) {
    super();
    this.#running = new native.Hmac(digest.handle, key);
  }

  protected add(data: string | ArrayBufferView): void {
    this.#running.update(data);
  }

  protected finish(): Uint8Array {
    return this.#running.finish();
  }
}

interface Hasher<State extends Summing = Summing> extends TransformStream {
  _options: object | undefined;
  [STATE]: State;
}

interface HasherClass<State extends Summing> {
  new (...args: unknown[]): Hasher<State>;
  prototype: Hasher<State>;
}

/** Until it is set, reading this member of a stream sets the stream up. */
function setUpOnReading(prototype: object, member: "_readableState" | "_writableState" | "allowHalfOpen"): void {
  defineProperty(prototype, member, {
    configurable: true,
    get(this: Hasher): unknown {
      if (this[STATE] === undefined) return undefined;
      apply(Transform, this, [{ ...this._options, decodeStrings: false }]);
      return this[member];
    },
    set(this: Hasher, value: unknown): void {
      defineProperty(this, member, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

function defineHasher<State extends Summing>(
  name: string,
  start: (...args: never[]) => [State, unknown],
): HasherClass<State> {
  const Class = function (this: unknown, ...args: never[]): Hasher | undefined {
    if (!(this instanceof Class)) return new Class(...args);
    const { 0: state, 1: options } = start(...args);
    this._options = options as object | undefined;
    this[STATE] = state;
    return undefined;
  } as unknown as HasherClass<State>;
  defineProperty(Class, "name", { value: name });
  Object.setPrototypeOf(Class, Transform);
  Object.setPrototypeOf(Class.prototype, Transform.prototype);
  for (const member of ["_readableState", "_writableState", "allowHalfOpen"] as const)
    setUpOnReading(Class.prototype, member);

  addMembers<Hasher>(Class, {
    update(data: unknown, encoding?: unknown) {
      this[STATE].update(readData(data, "data", encoding));
      return this;
    },

    _transform(chunk, encoding, done) {
      this[STATE].update(readData(chunk, "data", encoding));
      done();
    },

    _flush(done) {
      done(null, encodeResult(this[STATE].result(), undefined));
    },
  });
  return Class;
}

export const Hash = defineHasher("Hash", (algorithm: unknown, options?: HashOptions) => {
  if (algorithm instanceof Hashing) return [algorithm.copy(options), options];
  validateString(algorithm, "algorithm");
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error("Digest method not supported");
  return [new Hashing(digest, options), options];
});

addMembers(Hash, {
  copy(options?: HashOptions) {
    return new Hash(this[STATE], options);
  },

  digest(encoding?: unknown) {
    const state = this[STATE];
    if (state.isFinalized) throw finalized();
    state.isFinalized = true;
    return encodeResult(state.result(), encoding);
  },
});

export const Hmac = defineHasher("Hmac", (algorithm: unknown, key: unknown, options?: { encoding?: unknown }) => [
  new Authenticating(readDigest(algorithm, "hmac"), readKey(key, options?.encoding)),
  options,
]);

addMembers(Hmac, {
  /** As in Node, a second call gives nothing, and is no error. */
  digest(encoding?: unknown) {
    const state = this[STATE];
    if (state.isFinalized) return encodeResult(new Uint8Array(0), encoding);
    state.isFinalized = true;
    return encodeResult(state.result(), encoding);
  },
});
