// The fast form of a guard: see originals.ts.
//
// Closures share their code, so the engine cannot specialise it. Code made for one guard reads fixed properties of fixed
// objects, and the optimiser drops such comparisons until one of the properties changes.
import defer * as intact from "./intact.ts";
import { type Guard, holders, originals } from "./originals.ts";

const made: Record<string, Guard | undefined> = Object.create(null);

/** @param list The id of each watched holder, followed by the key. */
function compile(name: string, list: PropertyKey[]): Guard {
  let constants = "";
  let condition = "true";
  for (let at = 0; at < list.length; at += 2) {
    const id = list[at] as string;
    const key = list[at + 1];
    const access = typeof key === "string" ? `.${key}` : `[key${at}]`;
    constants += `var holder${at} = holders.${id}, saved${at} = originals.${id}, key${at} = list[${at + 1}];`;
    condition += ` && holder${at}${access} === saved${at}${access}?.value`;
  }
  const body = `"use strict"; ${constants} return (value) => ${condition} ? value : intact.standIn("${name}", value);`;
  return new Function("holders", "originals", "list", "intact", body)(holders, originals, list, intact);
}

export function hotGuard(name: string, list: PropertyKey[]): Guard {
  made[name] ??= compile(name, list);
  return made[name];
}
