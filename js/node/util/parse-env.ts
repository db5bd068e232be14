// util.parseEnv. The parser is that of --env-file: src/modules/env_text.cpp.
import { create } from "../../core/internal/primordials.ts";
import { validateString } from "../../core/internal/validate.ts";
import { native } from "../../core/modules/native.ts";

export function parseEnv(content: string): Record<string, string> {
  validateString(content, "content");
  const variables: Record<string, string> = create(null);
  const namesAndValues = native.parseEnv(content);
  for (let index = 0; index < namesAndValues.length; index += 2) {
    variables[namesAndValues[index]] = namesAndValues[index + 1];
  }
  return variables;
}
