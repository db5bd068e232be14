// The errors of loading, with Node's codes.
import { blame } from "../errors/stack.ts";
import { codedError, showCode } from "../internal/errors.ts";
import { stringIndexOf } from "../internal/primordials.ts";
import type { Position } from "./interface.ts";
import { native } from "./native.ts";

/** Points an error that has no place yet at an import or export in the module `id`. */
export function atImport(error: unknown, id: string, { line, column }: Position): unknown {
  return error instanceof Error ? blame(error, id, native.fromInterface(id, line, column)) : error;
}

/** Errors from the native half have a code. Node shows it with the message if it starts with "ERR_". */
export function inNodeForm<Thrown>(error: Thrown): Thrown {
  const { code } = error as { code?: unknown };
  if (typeof code === "string" && stringIndexOf(code, "ERR_") === 0) showCode(error as Error);
  return error;
}

export function pastLimit(name: string, limit: string): Error {
  return codedError(RangeError, "ERR_MODULE_LIMIT", `Cannot load '${name}': the limit is ${limit}`);
}

export function missingExport(specifier: string, name: string, isAmbiguous: boolean): Error {
  const fault = isAmbiguous ? "contains conflicting star exports for name" : "does not provide an export named";
  return new SyntaxError(`The requested module '${specifier}' ${fault} '${name}'`);
}

export function requiredAsync(name: string, waiting: string): Error {
  const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead.
  Requiring ${name}
  The await is in ${waiting}`;
  return codedError(Error, "ERR_REQUIRE_ASYNC_MODULE", message);
}

export function requiredInCycle(name: string): Error {
  return codedError(Error, "ERR_REQUIRE_CYCLE_MODULE", `Cannot require() ES Module ${name} in a cycle.`);
}

export function unsupportedAttribute(key: string, value: string): Error {
  const message = `Import attribute "${key}" with value "${value}" is not supported`;
  return codedError(TypeError, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", message);
}

export function wrongModuleType(name: string, isJson: boolean): Error {
  const subject = `Module "${native.urlOf(name)}"`;
  return isJson
    ? codedError(TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING", `${subject} needs an import attribute of "type: json"`)
    : codedError(TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `${subject} is not of type "json"`);
}
