// The `crypto` global.
import * as native from "native:crypto";
import { isTypedArray } from "../core/values/types.ts";
import { Call } from "./crypto/arguments.ts";
import { borrowRandomBytes, formatUuid } from "./crypto/random.ts";
import defer * as subtle from "./crypto/subtle.ts";
import defer * as exceptions from "./dom-exception.ts";
import { defineInterface, illegalConstructor, invalidThis } from "./webidl.ts";

const MOST_RANDOM_BYTES = 65536;

function checkReceiver(receiver: unknown): void {
  if (receiver !== crypto) throw invalidThis("Crypto");
}

export class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle(): subtle.SubtleCrypto {
    checkReceiver(this);
    return subtle.subtle;
  }

  getRandomValues(...args: unknown[]): unknown {
    checkReceiver(this);
    const array = new Call("Crypto", "getRandomValues", args, 1).values[0];
    if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith("Float")) {
      throw new exceptions.DOMException("The data argument must be an integer-type TypedArray", "TypeMismatchError");
    }
    if (array.byteLength > MOST_RANDOM_BYTES) {
      throw new exceptions.DOMException("The requested length exceeds 65,536 bytes", "QuotaExceededError");
    }
    native.fillRandomly(array);
    return array;
  }

  randomUUID(): string {
    checkReceiver(this);
    return formatUuid(borrowRandomBytes(16), 4);
  }
}
defineInterface(Crypto, "Crypto");

export const crypto: Crypto = Object.create(Crypto.prototype);
