// `new Console(stdout, stderr)`: a console that writes to streams of the script's choice.
import { codedError, invalidArgValue } from "../../core/internal/errors.ts";
import { defineHidden } from "../../core/internal/primordials.ts";
import { validateInteger, validateObject } from "../../core/internal/validate.ts";
import type { Level } from "../../core/process/output.ts";
import type { InspectOptions } from "../util/inspect.ts";
import { methodNames, type Printer, run } from "./methods.ts";

interface Stream {
  isTTY?: boolean;
  getColorDepth?(): number;
  write(text: string, done?: (error?: unknown) => void): unknown;
  listenerCount?(event: string): number;
  once?(event: string, listener: () => void): unknown;
}

interface ConsoleOptions {
  stdout: Stream;
  stderr?: Stream;
  ignoreErrors?: boolean;
  colorMode?: boolean | "auto";
  inspectOptions?: InspectOptions | Map<Stream, InspectOptions>;
  groupIndentation?: number;
}

const MAX_GROUP_INDENTATION = 1000;
const printers = new WeakMap<object, Printer>();

function validateStream(stream: Stream | undefined, name: string): void {
  if (typeof stream?.write === "function") return;
  throw codedError(TypeError, "ERR_CONSOLE_WRITABLE_STREAM", `Console expects a writable stream instance for ${name}`);
}

function writeIgnoringErrors(stream: Stream, text: string): void {
  try {
    stream.write(text, (error) => {
      if (error && stream.listenerCount?.("error") === 0) stream.once?.("error", () => {});
    });
  } catch {
    // Logging must not bring a program down.
  }
}

function makePrinter(console: object, options: ConsoleOptions): Printer {
  const { stdout, stderr = stdout, ignoreErrors = true, colorMode = "auto", inspectOptions } = options;
  const { groupIndentation = 2 } = options;
  validateStream(stdout, "stdout");
  validateStream(stderr, "stderr");
  if (colorMode !== "auto" && typeof colorMode !== "boolean") {
    throw invalidArgValue("colorMode", colorMode, "must be one of: 'auto', true, false");
  }
  validateInteger(groupIndentation, "groupIndentation", 0, MAX_GROUP_INDENTATION);
  if (inspectOptions !== undefined) validateObject(inspectOptions, "options.inspectOptions");

  const streamOf = (level: Level) => (level === "warn" || level === "error" ? stderr : stdout);
  return {
    console,
    indent: "",
    indentWidth: groupIndentation,
    write(level, line) {
      if (ignoreErrors) writeIgnoringErrors(streamOf(level), `${line}\n`);
      else streamOf(level).write(`${line}\n`);
    },
    usesColour(level) {
      const stream = streamOf(level);
      return colorMode === "auto" ? stream.isTTY === true && (stream.getColorDepth?.() ?? 4) > 2 : colorMode;
    },
    inspectOptions: (level) => (inspectOptions instanceof Map ? inspectOptions.get(streamOf(level)) : inspectOptions),
  };
}

/** A function and not a class, because Node's can be called without `new`. */
function Console(this: Record<string, unknown>, ...args: [ConsoleOptions | Stream, Stream?, boolean?]): object {
  if (!new.target) return Reflect.construct(Console, args);
  const [first, stderr, ignoreErrors] = args;
  const isStream = !first || typeof (first as Stream).write === "function";
  const options = isStream ? { stdout: first as Stream, stderr, ignoreErrors } : (first as ConsoleOptions);
  printers.set(this, makePrinter(this, options));
  for (const name of methodNames) {
    const bound = (this[name] as () => void).bind(this);
    this[name] = Object.defineProperty(bound, "name", { value: name });
  }
  return this;
}

for (const name of methodNames) {
  Console.prototype[name] = function (this: object, ...values: unknown[]): void {
    run(name, printers.get(this) as Printer, values);
  };
}

/** The class, of which `globalConsole` counts as an instance. */
export function consoleClassFor(globalConsole: object): typeof Console {
  const isConsole = (value: object) => value === globalConsole || printers.has(value);
  defineHidden(Console, Symbol.hasInstance, isConsole);
  return Console;
}
