// Finding, reading and compiling sources.
import * as native from "native:modules";

export type { CompiledCommonJs, CompiledModule, CompiledScript, Resolution, SourceFault } from "native:modules";
export { native };

/** What a file gives. Only a text that is run as a script is compiled to one. */
export type Loaded = native.CompiledModule | native.CompiledCommonJs | native.ParsedJson;
