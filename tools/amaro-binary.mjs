// The WebAssembly of amaro, the TypeScript compiler, is embedded as bytes. As the 3 MB of base 64 that the package
// has in a script, it would double the time of a cold start.
import { originalSource } from "./patches.mjs";

const GLUE_FILE = "amaro/dist/internal.js";
const MAGIC_NUMBER_IN_BASE_64 = "AGFzbQ";

/** What src/modules/translator.cpp finds among the units. */
export function amaroBinary() {
  const strings = originalSource(GLUE_FILE).split('"');
  const base64 = strings.find((text) => text.startsWith(MAGIC_NUMBER_IN_BASE_64));
  if (base64 === undefined) throw new Error(`found no WebAssembly in ${GLUE_FILE}`);
  return { id: "transform/amaro.wasm", code: Buffer.from(base64, "base64") };
}
