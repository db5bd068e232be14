// What a terminal's characters and escape sequences say about the keys that were pressed.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are the subject

export interface Key {
  sequence?: string;
  name?: string | undefined;
  ctrl?: boolean;
  meta?: boolean;
  shift?: boolean;
  /** An escape sequence without its escape character and its modifiers. */
  code?: string;
}

export const ESCAPE = "\x1b";

const UNFINISHED = /^\x1b\x1b?(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;
const FUNCTION_KEY = /^\x1b\x1b?(O|\[\[?)(.*)$/s;

/** The codes that xterm, rxvt, PuTTY and the Linux console send for each key. */
// biome-ignore format: a table
const CODES = {
  f1: "[P OP [11~ [[A", f2: "[Q OQ [12~ [[B", f3: "[R OR [13~ [[C", f4: "[S OS [14~ [[D", f5: "[15~ [[E", f6: "[17~",
  f7: "[18~", f8: "[19~", f9: "[20~", f10: "[21~", f11: "[23~", f12: "[24~",
  up: "[A OA [a Oa", down: "[B OB [b Ob", right: "[C OC [c Oc", left: "[D OD [d Od", clear: "[E OE [e Oe",
  home: "[H OH [1~ [7~ [7$ [7^", end: "[F OF [4~ [8~ [8$ [8^", insert: "[2~ [2$ [2^", delete: "[3~ [3$ [3^",
  pageup: "[5~ [[5~ [5$ [5^", pagedown: "[6~ [[6~ [6$ [6^", tab: "[Z", "paste-start": "[200~", "paste-end": "[201~",
};
const NAMES_BY_CODE = new Map(
  Object.entries(CODES).flatMap(([name, codes]) => codes.split(" ").map((code) => [code, name] as const)),
);
const CODE_WITH_SHIFT = /^\[[a-eZ]$|\$$/;
const CODE_WITH_CONTROL = /^O[a-e]$|\^$/;

// biome-ignore format: a table
const NAMES_BY_CHARACTER = new Map([
  ["\r", "return"], ["\n", "enter"], ["\t", "tab"], ["\b", "backspace"], ["\x7f", "backspace"], [ESCAPE, "escape"],
  [" ", "space"], ["", "escape"],
]);

/** Whether more characters belong to the key that begins with `sequence`. */
export function isUnfinished(sequence: string): boolean {
  return UNFINISHED.test(sequence);
}

/** Parts what follows the introducer into the end of the code and the modifier, which is 1 for none. */
function splitModifier(introducer: string, rest: string): [end: string, modifier: number] {
  if (introducer === "O") return /^\d/.test(rest) ? [rest.slice(1), Number(rest[0])] : [rest, 1];
  const numbered = /^(\d\d?)(?:;(\d))?([~^$])$/.exec(rest);
  if (numbered) return [numbered[1] + numbered[3], Number(numbered[2] ?? 1)];
  const lettered = /^(?:(?:\d;)?(\d))?([a-z])$/i.exec(rest);
  return lettered ? [lettered[2], Number(lettered[1] ?? 1)] : [rest, 1];
}

function functionKey(sequence: string, introducer: string, rest: string): Key {
  const [end, modifier] = splitModifier(introducer, rest);
  const code = introducer + end;
  const name = NAMES_BY_CODE.get(code);
  const bits = modifier - 1;
  return {
    sequence,
    name: name ?? "undefined",
    ctrl: (bits & 4) !== 0 || (name !== undefined && CODE_WITH_CONTROL.test(code)),
    meta: (bits & 10) !== 0,
    shift: (bits & 1) !== 0 || (name !== undefined && CODE_WITH_SHIFT.test(code)),
    code,
  };
}

export function parseKey(sequence: string): Key {
  const parts = FUNCTION_KEY.exec(sequence);
  if (parts) return functionKey(sequence, parts[1], parts[2]);

  const meta = sequence.startsWith(ESCAPE);
  const character = meta ? sequence.replace(/^\x1b\x1b?/, "") : sequence;
  const key = { sequence, name: NAMES_BY_CHARACTER.get(character), ctrl: false, meta, shift: false };
  if (key.name !== undefined) return key;
  if (!meta && character <= "\x1a") {
    return { ...key, name: String.fromCharCode(character.charCodeAt(0) + 0x60), ctrl: true };
  }
  if (!/^[0-9A-Za-z]$/.test(character)) return key;
  return { ...key, name: character.toLowerCase(), shift: /[A-Z]/.test(character) };
}
