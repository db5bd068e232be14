// The Encoding Standard, but for the multi-byte encodings, whose tables are in legacy-codecs.ts.
export {
  isomorphicDecode,
  isomorphicEncode,
  normalizeEncoding,
  TextDecoder,
  TextEncoder,
} from "@exodus/bytes/encoding-lite.js";
export { utf8fromStringLoose, utf8toStringLoose } from "@exodus/bytes/utf8.js";
export { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
