// What is wrong with a source.
import type { Position } from "../core/modules/interface.ts";

export class Fault {
  constructor(
    readonly message: string,
    readonly position: Position,
    readonly code = "",
  ) {}
}

export function nestingFault(position: Position, limit: string): Fault {
  return new Fault(`The source nests deeper than ${limit}`, position, "ERR_NESTING_LIMIT");
}

export function misplacedJsx(position: Position): Fault {
  return new Fault("JSX is not supported in this file: name it .jsx or .tsx", position, "ERR_UNSUPPORTED_SYNTAX");
}

export function misplacedExport(position: Position): Fault {
  const message =
    "`export =` cannot be used in an ES module: use `export default`, or import with `import x = require()`";
  return new Fault(message, position, "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX");
}

export function unsupported(feature: "Decorators are" | "Fields with `accessor` are", position: Position): Fault {
  const message = `${feature} not supported: compile this file to plain JavaScript first`;
  return new Fault(message, position, "ERR_UNSUPPORTED_SYNTAX");
}
