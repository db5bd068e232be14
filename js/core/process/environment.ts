// process.env: the script's own copy of what the host chose to show. Changing it leaves the host's process alone.
import * as native from "native:process";
import defer * as errors from "../internal/errors.ts";
import { defineProperty } from "../internal/primordials.ts";

export type Environment = Record<string, string | undefined>;

/** As in Node, whatever is assigned becomes a string. */
function set(variables: Environment, name: string, value: unknown): boolean {
  const descriptor = { __proto__: null, value: `${value}`, writable: true, enumerable: true, configurable: true };
  const isSet = defineProperty(variables, `${name}`, descriptor as PropertyDescriptor);
  if (name === "TZ") native.setTimeZone(variables.TZ);
  return isSet;
}

function define(variables: Environment, name: string, descriptor: PropertyDescriptor): boolean {
  if (descriptor.configurable && descriptor.writable && descriptor.enumerable)
    return set(variables, name, descriptor.value);
  const rule =
    descriptor.get || descriptor.set
      ? "does not accept an accessor(getter/setter) descriptor"
      : "only accepts a configurable, writable, and enumerable data descriptor";
  throw errors.quietlyCodedError(TypeError, "ERR_INVALID_OBJECT_DEFINE_PROPERTY", `'process.env' ${rule}`);
}

function deleteProperty(variables: Environment, name: string): boolean {
  if (name === "TZ") native.setTimeZone();
  return delete variables[name];
}

export const environment: Environment = new Proxy(native.environment(), {
  __proto__: null,
  set,
  defineProperty: define,
  deleteProperty,
} as ProxyHandler<Environment>);
