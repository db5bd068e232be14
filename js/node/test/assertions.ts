// t.assert: node:assert's functions and those that the script registers, each counted towards the plan.
import { validateFunction, validateString } from "../../core/internal/validate.ts";
import defer * as absent from "../absent/exports.ts";
import defer * as assertModule from "../assert.ts";
import type { Body } from "./step.ts";

const NOT_ASSERTIONS = ["AssertionError", "strict"];
const SNAPSHOTS = ["snapshot", "fileSnapshot"];

const registered = new Map<string, Body>();

export function register(name: unknown, assertion: unknown): void {
  validateString(name, "name");
  validateFunction(assertion, "fn");
  registered.set(name, assertion as Body);
}

export function assertionsFor(context: object, count: () => void): object {
  const assertions: Record<string, Body> = Object.create(null);
  function add(name: string, assertion: Body): void {
    assertions[name] = (...args) => {
      count();
      return Reflect.apply(assertion, context, args);
    };
  }
  for (const [name, assertion] of Object.entries(assertModule.default)) {
    if (!NOT_ASSERTIONS.includes(name)) add(name, assertion as Body);
  }
  for (const name of SNAPSHOTS) {
    add(name, () => {
      throw absent.unavailable(`t.assert.${name}`);
    });
  }
  for (const [name, assertion] of registered) add(name, assertion);
  return assertions;
}
