// dist/inspect.js.patch leaves the package one export.
export { default } from "./dist/inspect.js";
