import { invalidArgValue } from "../../core/internal/errors.ts";

const WITH_FLAGS = /^\/(.*)\/([a-z]*)$/s;

/** The value of --test-name-pattern or --test-skip-pattern. */
export function toPattern(text: string, flag: string): RegExp {
  const [, source = text, flags] = WITH_FLAGS.exec(text) ?? [];
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw invalidArgValue(flag, text, `is an invalid regular expression. ${(error as Error).message}`);
  }
}
