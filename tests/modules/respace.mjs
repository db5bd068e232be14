// Puts seeded comments and line breaks between the tokens of scripts, wherever that cannot change their meaning.
//
//     node respace.mjs SEED FILE...
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "acorn";

const WITHIN_A_LINE = ["", " ", "\t", "\u00a0", "/**/", " /* it's await */ ", "/* new */"];
const ACROSS_LINES = ["\n", "\r\n", "\u2028", " // a.\n", "/*\n*/", "// for await (\n"];
/** A line break after the first kind of token, or before the second, ends a statement. */
const ENDS_AT_BREAK = /^(async|await|break|continue|return|throw|using|yield)$/;
const STARTS_AT_BREAK = /^(\+\+|--|=>)$/;

const [seed, ...files] = process.argv.slice(2);
let state = Number(seed) + 1;

function pick(choices) {
  state = (state * 48271) % 2147483647;
  return choices[state % choices.length];
}

function respace(text, sourceType) {
  const tokens = [];
  parse(text, { ecmaVersion: "latest", sourceType, onToken: tokens });
  let result = text.slice(0, tokens[0].end);
  for (let index = 1; index < tokens.length; index++) {
    const [before, token] = [tokens[index - 1], tokens[index]];
    const [left, right] = [before, token].map(({ start, end }) => text.slice(start, end));
    result += text.slice(before.end, token.start);
    if (before.type.label !== "template" && token.type.label !== "template") {
      const mayBreak = !ENDS_AT_BREAK.test(left) && !STARTS_AT_BREAK.test(right);
      result += (left === "/" ? " " : "") + pick(mayBreak ? [...WITHIN_A_LINE, ...ACROSS_LINES] : WITHIN_A_LINE);
    }
    result += right;
  }
  return result;
}

for (const file of files) {
  writeFileSync(file, respace(readFileSync(file, "utf8"), file.endsWith(".mjs") ? "module" : "commonjs"));
}
