// How one source's JSX is compiled: what its pragmas say, or else its tsconfig.json and the host.

/** src/modules/translation.hpp has the other half. */
export interface JsxSettings {
  readonly isAutomatic: boolean;
  readonly factory: string;
  readonly fragment: string;
  readonly importSource: string;
}

/** As for tsc, a pragma's name may be in any case. */
const PRAGMA = /(?<![^\s*/])@(jsx|jsxFrag|jsxImportSource|jsxRuntime)[ \t]+((?:(?!\*\/)\S)+)/gi;

export function withPragmas(settings: JsxSettings, comments: string[]): JsxSettings {
  const pragmas = new Map<string, string>();
  for (const [, name, value] of comments.join("\n").matchAll(PRAGMA)) {
    if (!pragmas.has(name.toLowerCase())) pragmas.set(name.toLowerCase(), value);
  }

  let { isAutomatic } = settings;
  if (pragmas.has("jsx")) isAutomatic = false;
  if (pragmas.has("jsximportsource")) isAutomatic = true;
  if (pragmas.get("jsxruntime") === "classic") isAutomatic = false;
  if (pragmas.get("jsxruntime") === "automatic") isAutomatic = true;
  return {
    isAutomatic,
    factory: pragmas.get("jsx") ?? (settings.factory || "React.createElement"),
    fragment: pragmas.get("jsxfrag") ?? (settings.fragment || "React.Fragment"),
    importSource: pragmas.get("jsximportsource") ?? (settings.importSource || "react"),
  };
}
