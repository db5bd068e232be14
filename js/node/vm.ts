// node:vm, which tickloop leaves out.
import { withAbsent } from "./absent/exports.ts";
import { validateObject } from "../core/internal/validate.ts";

const constants = Object.freeze({
  __proto__: null,
  USE_MAIN_CONTEXT_DEFAULT_LOADER: Symbol("vm_dynamic_import_main_context_default"),
  DONT_CONTEXTIFY: Symbol("vm_context_no_contextify"),
});

function isContext(object: unknown): boolean {
  if (!Array.isArray(object)) validateObject(object, "object");
  return false;
}

export default withAbsent("vm", { constants, isContext });
