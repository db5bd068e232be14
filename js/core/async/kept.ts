// The async context of a timer or an immediate. Few have one, so it is no field of theirs.
import { Stamp } from "../internal/stamp.ts";
import { type Context, current } from "./current.ts";

class Kept extends Stamp {
  #context: Context;

  // An implicit constructor would spread its arguments, which is slower.
  constructor(target: object) {
    super(target);
  }

  static keep(work: object): void {
    const kept = #context in work ? work : new Kept(work);
    kept.#context = current.context ?? undefined;
  }

  static of(work: object): Context {
    return #context in work ? work.#context : undefined;
  }
}

export const { keep: keepContext, of: contextOf } = Kept;
