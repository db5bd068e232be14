// A property that records each read and write, and whose value a test can change.
import { invalidArgValue } from "../../../core/internal/errors.ts";
import { validateInteger } from "../../../core/internal/validate.ts";

interface Access {
  type: "get" | "set";
  value: unknown;
  stack: Error;
}

export class MockPropertyContext {
  readonly #object: object;
  readonly #key: PropertyKey;
  readonly #original: PropertyDescriptor;
  readonly #accesses: Access[] = [];
  /** By the number of the access. */
  readonly #once = new Map<number, unknown>();
  #value: unknown;

  /** @param replacement Empty to keep the value that the property has. */
  constructor(object: object, key: PropertyKey, replacement: unknown[]) {
    const original = Object.getOwnPropertyDescriptor(object, key);
    if (original === undefined) throw invalidArgValue("propertyName", key, "is not a property of the object");
    this.#object = object;
    this.#key = key;
    this.#original = original;
    this.#value = replacement.length > 0 ? replacement[0] : Reflect.get(object, key);
    Object.defineProperty(object, key, {
      configurable: original.configurable,
      enumerable: original.enumerable,
      get: () => this.#access("get", this.#value),
      set: (value) => this.mockImplementation(value),
    });
  }

  get accesses(): Access[] {
    return [...this.#accesses];
  }

  accessCount(): number {
    return this.#accesses.length;
  }

  mockImplementation(value: unknown): void {
    const { writable, set } = this.#original;
    if (!writable && set === undefined) throw invalidArgValue("propertyName", this.#key, "cannot be set");
    this.#value = this.#access("set", value);
  }

  mockImplementationOnce(value: unknown, onAccess?: unknown): void {
    const next = this.accessCount();
    const access = onAccess ?? next;
    validateInteger(access, "onAccess", next);
    this.#once.set(access, value);
  }

  resetAccesses(): void {
    this.#accesses.length = 0;
  }

  restore(): void {
    Object.defineProperty(this.#object, this.#key, this.#original);
  }

  #access(type: Access["type"], usual: unknown): unknown {
    const number = this.accessCount();
    const value = this.#once.has(number) ? this.#once.get(number) : usual;
    this.#once.delete(number);
    this.#accesses.push(Object.setPrototypeOf({ type, value, stack: new Error() }, null));
    return value;
  }
}
