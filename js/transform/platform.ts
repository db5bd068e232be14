// What amaro needs of its surroundings. tools/patches/ puts this file in the place of Node's modules.
import { compilerBinary, decodeUtf8, encodeUtf8 } from "native:translator";

export { compilerBinary };

export class TextEncoder {
  encode = encodeUtf8;
}

export class TextDecoder {
  decode(bytes?: Uint8Array): string {
    return bytes === undefined ? "" : decodeUtf8(bytes);
  }
}
