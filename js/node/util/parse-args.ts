// A unit of its own, so that the package loads only for scripts that parse a command line.
export { parseArgs } from "@pkgjs/parseargs";
