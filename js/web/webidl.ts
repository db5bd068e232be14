// What the web's interfaces have in common: property attributes, conversions, errors and inspection.
import { type CodedError, codedError, quietlyCodedError } from "../core/internal/errors.ts";
import { defineProperty, getOwnPropertyDescriptor, ownKeys } from "../core/internal/primordials.ts";

const inspection = builtin("node/util/inspect");

export const customInspect: unique symbol = Symbol.for("nodejs.util.inspect.custom") as never;

export interface InspectOptions {
  depth: number | null;
  breakLength: number;
  stylize(text: string, style: string): string;
}

function descriptor(attributes: PropertyDescriptor): PropertyDescriptor {
  return { __proto__: null, ...attributes } as PropertyDescriptor;
}

export function setAttributes(target: object, key: PropertyKey, attributes: PropertyDescriptor): void {
  defineProperty(target, key, descriptor(attributes));
}

/** Makes the members that a class declares on `holder` enumerable, as an interface's are. */
export function exposeMembers(holder: object): void {
  const keys = ownKeys(holder);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key === "symbol" || key === "constructor") continue;
    const { get, value } = getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
    if (get !== undefined || typeof value === "function") setAttributes(holder, key, { enumerable: true });
  }
}

/** The name may be one that no class can have, such as an iterator's. */
export function defineInterface(Interface: { prototype: object }, name: string): void {
  exposeMembers(Interface.prototype);
  setAttributes(Interface, "name", { value: name });
  setAttributes(Interface.prototype, Symbol.toStringTag, { value: name, configurable: true });
}

export function defineConstant(holder: object, name: string, value: number): void {
  setAttributes(holder, name, { value, enumerable: true });
}

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function invalidThis(name: string): CodedError {
  return codedError(TypeError, "ERR_INVALID_THIS", `Value of "this" must be of type ${name}`);
}

export function missingArguments(first: string, second?: string): CodedError {
  const names = second === undefined ? `"${first}" argument` : `"${first}" and "${second}" arguments`;
  return codedError(TypeError, "ERR_MISSING_ARGS", `The ${names} must be specified`);
}

/** An argument that Web IDL cannot convert. These messages do not have Node's usual form. */
export function conversionError(message: string): CodedError {
  return quietlyCodedError(TypeError, "ERR_INVALID_ARG_TYPE", message);
}

export function toDOMString(value: unknown): string {
  if (typeof value === "symbol") throw conversionError("Value is a Symbol and cannot be converted to a string.");
  return `${value}`;
}

export function toUSVString(value: unknown): string {
  return `${value}`.toWellFormed();
}

/** The options for inspecting the parts of a value. */
export function deeper(options: InspectOptions | undefined): object {
  return { ...options, depth: typeof options?.depth === "number" ? options.depth - 1 : options?.depth };
}

/** `[Name]`, for a value beyond the depth limit. */
export function showName(instance: object, options: InspectOptions | undefined): string {
  const text = `[${instance.constructor.name}]`;
  return options?.stylize?.(text, "special") ?? text;
}

/** `Name { field: value }` */
export function showFields(instance: object, fields: object, options: InspectOptions | undefined): string {
  return `${instance.constructor.name} ${inspection.inspect(fields, deeper(options))}`;
}

export function illegalConstructor(): CodedError {
  return codedError(TypeError, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor");
}

/** @param subject Which value it is, as in "Failed to construct 'Thing': 1st argument". */
export function toEnum<Member extends string>(
  value: unknown,
  members: readonly Member[],
  type: string,
  subject: string,
): Member {
  const text = `${value}` as Member;
  if (members.includes(text)) return text;
  throw quietlyCodedError(
    TypeError,
    "ERR_INVALID_ARG_VALUE",
    `${subject} '${text}' is not a valid enum value of type ${type}.`,
  );
}
