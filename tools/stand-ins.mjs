// For a package that uses the web's globals and Node's modules in too many files to patch each. Scripts may replace
// those globals, and loading those modules whole is slow, so the unit that bundles the package gets stand-ins.

/**
 * By the id of the unit that bundles the package. `platform` is a unit that exports `globals`, which has each of the
 * names, and `nodeModule`, which takes the place of `require`.
 * @type {Record<string, { platform: string, names: string } | undefined>}
 */
const STAND_INS = {
  "fetch/undici": {
    platform: "fetch/undici/platform",
    names: `AbortSignal Blob Buffer DOMException Event EventTarget File FinalizationRegistry MessagePort
      ReadableStream TextDecoder TextDecoderStream TextEncoder URL URLSearchParams process queueMicrotask`,
  },
};

/**
 * What the bundler is to replace in a unit, and the code that must come first in it.
 * @param {string} id
 * @returns {{ define: Record<string, string>, preamble: string }}
 */
export function standInsFor(id) {
  const standIns = STAND_INS[id];
  if (standIns === undefined) return { define: {}, preamble: "" };
  return {
    define: Object.fromEntries(standIns.names.split(/\s+/).map((name) => [name, `$standIns.${name}`])),
    preamble: `var { globals: $standIns, nodeModule: require } = loadUnit("${standIns.platform}");`,
  };
}
