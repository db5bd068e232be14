// The options of fs.Utf8Stream, checked and with their defaults.
import { codedError, invalidArgType, invalidArgValue } from "../../core/internal/errors.ts";
import { validateFunction, validateInteger, validateObject } from "../../core/internal/validate.ts";
import defer * as fsModule from "../fs.ts";
import { booleanOption, MAX_UINT32, type Options } from "./arguments.ts";

export interface Utf8Settings {
  /** A descriptor, or the path to open. */
  target: number | string;
  fs: Record<string, (...args: unknown[]) => unknown>;
  contentMode: "utf8" | "buffer";
  mode: unknown;
  append: boolean;
  fsync: boolean;
  mkdir: boolean;
  sync: boolean;
  maxLength: number;
  maxWrite: number;
  minLength: number;
  periodicFlush: number;
  retryEAGAIN(error: unknown, size: number, sizeOfRest: number): unknown;
}

function countOption(options: Options, name: string, fallback: number): number {
  const count = options[name] || fallback;
  validateInteger(count, `options.${name}`, 0, MAX_UINT32);
  return count;
}

export function toUtf8Settings(given: unknown = {}): Utf8Settings {
  validateObject(given, "options");
  const options = given as Options;
  const { contentMode = "utf8", fs = {}, mode, retryEAGAIN = () => true } = options;
  const target = options.fd ?? options.dest;
  validateObject(fs, "options.fs");
  validateFunction(retryEAGAIN, "options.retryEAGAIN");
  if (contentMode !== "utf8" && contentMode !== "buffer") {
    throw invalidArgValue("options.contentMode", contentMode, "must be one of: 'buffer', 'utf8'");
  }
  if (typeof target !== "number" && typeof target !== "string") {
    throw invalidArgType("fd", "one of type number or string", target);
  }
  const minLength = countOption(options, "minLength", 0);
  const maxWrite = countOption(options, "maxWrite", 16384);
  if (minLength >= maxWrite) {
    const { message } = invalidArgValue("minLength", minLength, `should be smaller than maxWrite (${maxWrite})`);
    throw codedError(RangeError, "ERR_INVALID_ARG_VALUE", message);
  }
  return {
    target,
    fs: Object.assign(Object.create(fsModule.default), fs),
    contentMode,
    mode,
    append: booleanOption(options, "append", true),
    fsync: booleanOption(options, "fsync", false),
    mkdir: booleanOption(options, "mkdir", false),
    sync: booleanOption(options, "sync", false),
    maxLength: countOption(options, "maxLength", 0),
    maxWrite,
    minLength,
    periodicFlush: countOption(options, "periodicFlush", 0),
    retryEAGAIN: retryEAGAIN as Utf8Settings["retryEAGAIN"],
  };
}
