// A unit of its own, so that the package loads only for scripts that parse a command line.
import { type Parsed, parseArgs as parsePlainly } from "@pkgjs/parseargs";
import { validateBoolean } from "../../core/internal/validate.ts";

const NEGATION = "no-";

interface Config {
  options?: Record<string, { type?: string; multiple?: boolean } | undefined>;
  allowNegative?: unknown;
  tokens?: unknown;
}

/** The package does not know `allowNegative`. It gets each "--no-x" as an option of its own, which is then folded in. */
function parseWithNegations(config: Config): Parsed {
  const options = config.options ?? {};
  const switches = Object.keys(options).filter((name) => options[name]?.type === "boolean");
  const negations = Object.fromEntries(switches.map((name) => [NEGATION + name, { type: "boolean" }]));
  const {
    values,
    positionals,
    tokens = [],
  } = parsePlainly({ ...config, options: { ...negations, ...options }, tokens: true });

  const given = tokens.filter(({ kind }) => kind === "option");
  const negated = new Set(given.filter(({ name, value }) => name.startsWith(NEGATION) && value === undefined));
  for (const token of negated) {
    delete values[token.name];
    token.name = token.name.slice(NEGATION.length);
  }
  for (const { name } of negated) {
    const all = given
      .filter((token) => token.name === name)
      .map((token) => !negated.has(token) && (token.value ?? true));
    values[name] = options[name]?.multiple ? all : all.at(-1);
  }
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}

export function parseArgs(config?: Config): Parsed {
  validateBoolean(config?.allowNegative ?? false, "allowNegative");
  return config?.allowNegative ? parseWithNegations(config) : parsePlainly(config);
}
