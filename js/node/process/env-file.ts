// process.loadEnvFile().
import { quietlyCodedError } from "../../core/internal/errors.ts";
import { environment } from "../../core/process/environment.ts";
import { type Path, pathText, toPath } from "../fs/arguments.ts";
import { readFile } from "../fs/contents.ts";
import { codeOf } from "../fs/errors.ts";
import { runNow } from "../fs/tasks.ts";
import { parseEnv } from "../util/parse-env.ts";

function textOf(path: Path): string {
  try {
    return runNow(readFile(path, "utf8")) as string;
  } catch (error) {
    if (codeOf(error) !== "EISDIR") throw error;
    const message = `Contents of '${pathText(path)}' should be a valid string.`;
    throw quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
  }
}

/** A variable that is set already keeps its value. */
export function loadEnvFile(path?: unknown): void {
  for (const [name, value] of Object.entries(parseEnv(textOf(toPath(path ?? ".env"))))) {
    if (!Object.hasOwn(environment, name)) environment[name] = value;
  }
}
