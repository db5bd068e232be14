// What amaro needs of its surroundings. tools/patches/ puts this file in the place of Node's modules.

interface PlatformBinding {
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
  compilerBinary(): Uint8Array;
}

const { encode, decode, compilerBinary } = nativeBinding<PlatformBinding>("platform");

export { compilerBinary };

export class TextEncoder {
  encode = encode;
}

export class TextDecoder {
  decode(bytes?: Uint8Array): string {
    return bytes === undefined ? "" : decode(bytes);
  }
}
