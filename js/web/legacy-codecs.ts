// A decoder that also knows the Chinese, Japanese and Korean encodings. Their tables are large, so it is a unit apart.
export { TextDecoder } from "@exodus/bytes/encoding.js";
