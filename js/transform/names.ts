// The names that translated code uses. src/modules/compiler.cpp declares the first two.

/** The module's ModuleScope: see js/core/modules/scope.ts. In a built-in, js/core/modules/helpers.ts. */
export const SCOPE = "__tickloop";
/** An object with a getter for each imported binding. */
export const IMPORTS = "__tickloop$";
/** The binding behind `export default`, when the source gives it no name. */
export const DEFAULT_EXPORT = "__tickloop_default";
/** What the `using` declarations of one block have taken on. */
export const RESOURCES = "__tickloop_resources";
/** The running function's AsyncCall: see js/core/async/call.ts. */
export const CALL = "__tickloop_call";
/** A value on its way to the variable or pattern that the source names. */
export const TEMPORARY = "__tickloop_value";
