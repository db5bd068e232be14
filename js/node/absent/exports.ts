// Gives a module the names that table.ts lists for it, so that importing them works and using them says why not.
import { type CodedError, codedError } from "../../core/internal/errors.ts";
import { ABSENT } from "./table.ts";

type Members = Record<string, unknown>;

/** @param feature As a script would write it, such as `vm.Script`. */
export function unavailable(feature: string): CodedError {
  const message = `The feature ${feature} is unavailable on the current platform: tickloop does not provide it`;
  return codedError(TypeError, "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message);
}

/** It can be called, constructed and extended, so that only real use fails. */
function refusing(name: string, feature: string): unknown {
  function refuse(): never {
    throw unavailable(feature);
  }
  return Object.defineProperty(refuse, "name", { value: name });
}

/** Adds the absent names of `module` to its `exports`, and gives those back. */
export function withAbsent<Exports extends object>(module: keyof typeof ABSENT, exports: Exports): Exports {
  for (const path of ABSENT[module].split(/\s+/)) {
    const owners = path.split(".");
    const name = owners.pop() as string;
    let target = exports as Members;
    for (const owner of owners) {
      target[owner] ??= {};
      target = target[owner] as Members;
    }
    target[name] = refusing(name, `${module}.${path}`);
  }
  return exports;
}
