// The source text of a failed `assert(value)`, which has no values worth showing.
import { captureSite, resolveSite } from "../../core/errors/stack.ts";

/** What comes before a method's name, as `assert.` does in `assert.ok(value)`. */
const RECEIVER = /(?:[\p{ID_Continue}$]+\??\.)*$/u;
const LONGEST_RECEIVER = 100;
const STRING_OR_PARENTHESIS = /(["'`])(?:\\.|(?!\1).)*\1|[()]/g;

/** Up to the parenthesis that closes the first one, or to the end of a line on which the call does not end. */
function firstCall(text: string): string {
  let depth = 0;
  const tokens = new RegExp(STRING_OR_PARENTHESIS);
  for (let match = tokens.exec(text); match !== null; match = tokens.exec(text)) {
    const { 0: token, index } = match;
    if (token === "(") depth++;
    if (token === ")" && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}

/** The call that the script is making now. Undefined if the script is not on the stack, or has turned stacks off. */
export function quoteCurrentCall(): string | undefined {
  const [frame] = resolveSite(captureSite());
  if (frame === undefined) return undefined;
  const { sourceLine, column } = frame;
  const receiver = RECEIVER.exec(sourceLine.slice(0, column - 1).slice(-LONGEST_RECEIVER))?.[0] ?? "";
  return receiver + firstCall(sourceLine.slice(column - 1));
}
