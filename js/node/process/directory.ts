// process.chdir() and process.umask(). Both belong to the runtime, and change nothing for its process.
import * as native from "native:files";
import { cwd } from "native:process";
import { validateString } from "../../core/internal/validate.ts";
import { toMode, toPath } from "../fs/arguments.ts";
import { errorFor } from "../fs/errors.ts";

function currentFolder(): string {
  try {
    return cwd();
  } catch {
    return "";
  }
}

export function chdir(directory: unknown): void {
  validateString(directory, "directory");
  const failure = native.chdir(toPath(directory, "directory"));
  if (failure !== undefined) throw errorFor(failure.denied ? failure : { ...failure, path: currentFolder() });
}

export function umask(mask?: unknown): number {
  return native.umask(mask === undefined ? undefined : toMode(mask, "mask"));
}
