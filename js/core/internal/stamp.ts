/**
 * A base class whose subclasses put their private fields on an existing object. There no script can see them, and they
 * cost a fraction of what a WeakMap does.
 */
export class Stamp {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is what puts a subclass's fields on `target`
    return target;
  }
}
