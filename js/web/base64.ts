// atob and btoa, whose "binary strings" have one byte to a character.
// biome-ignore-all lint/complexity/noArguments: Web IDL tells a missing argument from an undefined one
import defer * as codecs from "./codecs.ts";
import defer * as exceptions from "./dom-exception.ts";
import { missingArguments } from "./webidl.ts";

function invalidCharacter(message = "Invalid character"): Error {
  return new exceptions.DOMException(message, "InvalidCharacterError");
}

export function atob(input: string): string {
  if (arguments.length === 0) throw missingArguments("input");
  const text = `${input}`;
  let bytes: Uint8Array;
  try {
    bytes = Uint8Array.fromBase64(text);
  } catch {
    // With no character to blame, the length is wrong.
    const cutShort = /^[A-Za-z0-9+/\t\n\f\r ]*$/.test(text);
    throw invalidCharacter(cutShort ? "The string to be decoded is not correctly encoded." : undefined);
  }
  return codecs.isomorphicDecode(bytes);
}

export function btoa(input: string): string {
  if (arguments.length === 0) throw missingArguments("input");
  const text = `${input}`;
  if (/[\u0100-\uffff]/.test(text)) throw invalidCharacter();
  return codecs.isomorphicEncode(text).toBase64();
}
