// Runtime::eval_line(). js/transform/line.ts turns the line into a function, which this runs.
import { apply, defineProperty, regExpExec } from "../internal/primordials.ts";
import { runAsConsoleLine } from "../process/unhandled-rejections.ts";
import { createRequire, moduleAt } from "./commonjs.ts";
import { type CompiledCommonJs, native } from "./native.ts";
import { checked } from "./registry.ts";
import { ModuleScope } from "./scope.ts";

const inspection = builtin("node/util/inspect");

/** A variable, function or class that a line declares. */
type Declared = [name: string, get: () => unknown, set: (value: unknown) => void];
/** The value is in an array, where a promise stays a promise. */
type Line = (declare: (declared: Declared[]) => void) => Promise<[value: unknown] | undefined>;

const BRACED = /^\s*\{.*\}\s*$/s;

function compile(text: string, name: string): CompiledCommonJs {
  // Whoever types { a: 1 } means an object, and not a block with a label.
  const asObject = regExpExec(BRACED, text) ? native.compile(name, `(${text})`, "line") : undefined;
  return (asObject?.format === "commonjs" ? asObject : checked(native.compile(name, text, "line"))) as CompiledCommonJs;
}

/** Makes them globals. One whose declaration did not finish leaves its name as it was. */
function publish(declared: Declared[]): void {
  for (let index = 0; index < declared.length; index++) {
    const { 0: name, 1: get, 2: set } = declared[index];
    try {
      get();
    } catch {
      continue;
    }
    defineProperty(globalThis, name, { __proto__: null, get, set, configurable: true } as PropertyDescriptor);
  }
}

/** A rejection is there to be seen in the text, and must not end the script. */
async function ignoreRejection(promise: Promise<unknown>): Promise<void> {
  try {
    await promise;
  } catch {
    // It has been shown, or its line is long past.
  }
}

async function evaluate(text: string, name: string, asText: boolean): Promise<unknown> {
  const { id, code } = compile(text, name);
  const module = moduleAt(name);
  const parameters = [module.exports, createRequire(module), module, name, "."];
  const line = apply(code(new ModuleScope(name, id)), globalThis, parameters) as Line;
  let declared: Declared[] = [];
  let value: unknown;
  try {
    const result = await line((list) => {
      declared = list;
    });
    value = result?.[0];
  } finally {
    publish(declared);
  }
  if (!asText) return value;
  if (value instanceof Promise) void ignoreRejection(value);
  return inspection.inspect(value);
}

export function evaluateLine(text: string, name: string, asText: boolean): Promise<unknown> {
  return runAsConsoleLine(name, () => evaluate(text, name, asText));
}
