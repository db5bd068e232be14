// What tools/unit.mjs does to tickloop's own code at build time, so that it takes part in async context and stacks.
import { AwaitRewriter } from "./awaits.ts";
import { rewriteCatching } from "./catching.ts";
import { Edits } from "./edits.ts";
import { LimitedParser, parse } from "./parse.ts";
import { Source } from "./source.ts";
import { walk } from "./walk.ts";

export function rewriteBuiltIn(code: string): string {
  const source = new Source(code);
  const edits = new Edits(source);
  const awaits = new AwaitRewriter(edits);
  walk(parse(source, "script", LimitedParser), (path) => {
    awaits.visit(path);
    rewriteCatching(edits, path);
  });
  return edits.apply().body;
}
