// process.emitWarning, and the listener that prints warnings.
import defer * as stacks from "../errors/stack.ts";
import { invalidArgType } from "../internal/errors.ts";
import { apply, isArray } from "../internal/primordials.ts";
import { settings } from "../internal/settings.ts";
import { validateString } from "../internal/validate.ts";
import { nextTick } from "../loop/ticks.ts";
import { emit } from "./lifecycle.ts";
import { printLine } from "./output.ts";

const processModule = builtin("node/process");

type Warning = Error & { code?: string; detail?: string };

interface WarningOptions {
  type?: unknown;
  code?: unknown;
  detail?: unknown;
  ctor?: unknown;
}

let hasHintedAtTracing = false;

/** The positional forms, in which a function in place of the type or the code is `ctor`. */
function toOptions(type: unknown, code: unknown, ctor: unknown): WarningOptions {
  if (typeof type === "function") return { ctor: type };
  if (typeof type === "object" && type !== null && !isArray(type)) {
    const options: WarningOptions = type;
    return { type: options.type || undefined, code: options.code, detail: options.detail, ctor: options.ctor };
  }
  return typeof code === "function" ? { type, ctor: code } : { type, code, ctor };
}

function toWarning(warning: unknown, { type, code, detail, ctor }: WarningOptions): Warning {
  if (type !== undefined) validateString(type, "type");
  if (code !== undefined) validateString(code, "code");
  if (warning instanceof Error) return warning;
  if (typeof warning !== "string") throw invalidArgType("warning", "of type string or an instance of Error", warning);

  const made: Warning = new Error(warning);
  made.name = type || "Warning";
  if (code !== undefined) made.code = code;
  if (typeof detail === "string") made.detail = detail;
  (Error as { captureStackTrace?(target: object, above: unknown): void }).captureStackTrace?.(
    made,
    ctor ?? emitWarning,
  );
  return made;
}

export function emitWarning(warning: unknown, type?: unknown, code?: unknown, ctor?: unknown): void {
  const process = processModule.default;
  if (type === "DeprecationWarning" && process.noDeprecation) return;
  const error = toWarning(warning, toOptions(type, code, ctor));
  const isDeprecation = error.name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (isFatal) throw error;
    emit("warning", error);
  });
}

/** How built-ins warn: through `process.emitWarning`, which programs wrap to silence some warnings. */
export function issueWarning(...args: [warning: string | Error, type?: string, code?: string]): void {
  const process = processModule.default;
  apply(process.emitWarning, process, args);
}

export function printWarning(warning: unknown): void {
  if (!(warning instanceof Error)) return;
  const process = processModule.default;
  const { code, detail, name } = warning as Warning;
  const isDeprecation = name === "DeprecationWarning";
  if (isDeprecation && process.noDeprecation) return;

  const traces = settings.traceWarnings || (isDeprecation && !!process.traceDeprecation);
  if (traces) stacks.adoptEngineError(warning);
  const stack = traces ? warning.stack : undefined;
  const summary = typeof warning.toString === "function" ? warning.toString() : `${name}: ${warning.message}`;
  let text = `(tickloop:${process.pid}) ${code ? `[${code}] ` : ""}${stack || summary}`;
  if (typeof detail === "string") text += `\n${detail}`;
  if (!traces && !hasHintedAtTracing) {
    hasHintedAtTracing = true;
    text += "\n(Use `tickloop --trace-warnings ...` to show where the warning was created)";
  }
  printLine("warn", text);
}
