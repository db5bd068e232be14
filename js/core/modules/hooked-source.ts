// The slow way to load a file, in which its text passes through script so that a hook can change it.
import { callBody, execute, hasUsualWrapper, Module } from "./commonjs.ts";
import { validateString } from "../internal/validate.ts";
import { inNodeForm } from "./failures.ts";
import { type Loaded, native } from "./native.ts";
import { checked } from "./registry.ts";
import { ModuleScope } from "./scope.ts";

type Body = (...parameters: unknown[]) => unknown;

export function readSource(filename: string): string {
  try {
    return native.read(filename);
  } catch (error) {
    throw inNodeForm(error);
  }
}

/** What a file is, if its name or its package says so. */
export function formatOf(filename: string): string | undefined {
  const goal = native.goalOf(filename);
  return goal === "detect" ? undefined : goal;
}

function compile(filename: string, source: string, goal: "module" | "detect"): Loaded {
  return checked(native.compile(filename, source, goal)) as Loaded;
}

/** Module.prototype._compile. */
export function runSource(module: Module, source: string, filename = "[eval]", format?: string): unknown {
  validateString(source, "content");
  const loaded = compile(filename, source, format === "module" ? format : "detect");
  if (loaded.format !== "commonjs" || hasUsualWrapper()) return execute(module, filename, loaded);

  // The wrapper is an expression whose value is the module's function.
  const wrapped = compile(filename, `return ${Module.wrap(source.replace(/^#!/, "//")).trimStart()}`, "detect");
  const { code, id } = wrapped as typeof loaded;
  return callBody(code(new ModuleScope(filename, id))() as Body, module, filename);
}
