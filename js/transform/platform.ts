// As much of `util` and `buffer` as amaro uses. tools/adapt-amaro.mjs puts this file in their place.

const { encode, decode } = nativeBinding<{ encode(text: string): Uint8Array; decode(bytes: Uint8Array): string }>(
  "text",
);

export class TextEncoder {
  encode = encode;
}

export class TextDecoder {
  decode(bytes?: Uint8Array): string {
    return bytes === undefined ? "" : decode(bytes);
  }
}

export const Buffer = { from: (base64: string): Uint8Array => Uint8Array.fromBase64(base64) };
