// Translated code carries its own undoing: comments mark what js/transform has added and what it has put out of action.
// So a function's text, or code that the engine quotes in a message, can be restored without knowing its file.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the marks are control characters

/** The space keeps a division before it from becoming a line comment. */
const OPEN = " /*\x01*/";
const CLOSE = "/*\x02*/";
const HIDE = "/*\x03";

/** `code` must hold no single quote, and not " is ", since those end a quotation in a message. */
export function added(code: string): string {
  return OPEN + code + CLOSE;
}

/** For a keyword or a colon. */
export function hidden(word: string): string {
  return `${HIDE}${word}*/`;
}

/** For a label, before whose colon no mark may stand. */
export const ADDED_COLON = `:${HIDE}*/`;

// A function's text can end within an addition, and a quotation can also begin within one.
const ADDITION = / \/\*\x01\*\/[^'\x02]*?(?:\/\*\x02\*\/|(?='| is |$))/;
const HIDDEN_WORD = /\/\*\x03(\w+|:)\*\/|:\/\*\x03\*\//;
/** No comment fits in a string: see countSeparators() in js/transform/repairs.ts. */
const SEPARATOR = /\\u202[89]\\([\u2028\u2029])/;
const MARKED = new RegExp(`${ADDITION.source}|${HIDDEN_WORD.source}|${SEPARATOR.source}`, "g");
const END_OF_ADDITION = /(^|')[^'\x02]*\x02\*\//g;
/** The engine cuts this kind of quotation at any character. */
const NEARBY_CODE = / \(near '\.\.\..*\.\.\.'\)$/s;
const TRACE_OF_TRANSLATION = /[\x01-\x03]|__tickloop|__dirname\)\{/;

export function originalCode(text: string): string {
  return text.replace(MARKED, "$1$2");
}

export function originalMessage(message: string): string {
  const nearby = NEARBY_CODE.exec(message);
  if (nearby !== null && TRACE_OF_TRANSLATION.test(nearby[0])) return message.slice(0, nearby.index);
  return originalCode(message).replace(END_OF_ADDITION, "$1").replaceAll("__tickloop_default", "default");
}
