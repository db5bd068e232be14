// process.env: the script's own copy of what the host chose to show. Changing it leaves the host's process alone.
import * as native from "native:process";
import { defineProperty } from "../internal/primordials.ts";

export type Environment = Record<string, string | undefined>;

/** As in Node, whatever is assigned becomes a string. */
function set(variables: Environment, name: string, value: unknown): boolean {
  const descriptor = { __proto__: null, value: `${value}`, writable: true, enumerable: true, configurable: true };
  const isSet = defineProperty(variables, `${name}`, descriptor as PropertyDescriptor);
  if (name === "TZ") native.setTimeZone(variables.TZ);
  return isSet;
}

function deleteProperty(variables: Environment, name: string): boolean {
  if (name === "TZ") native.setTimeZone();
  return delete variables[name];
}

export const environment: Environment = new Proxy(native.environment(), {
  __proto__: null,
  set,
  deleteProperty,
} as ProxyHandler<Environment>);
