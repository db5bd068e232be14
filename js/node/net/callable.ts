/**
 * Gives a class with no constructor one that, like Node's, also works without `new`, and as `Parent.call(this)` in
 * libraries that inherit the old way. Its methods become enumerable, since those libraries borrow them with `for in`.
 */
export function callableClass<Instance extends object, Args extends unknown[]>(
  Class: (abstract new () => Instance) & { prototype: Instance },
  initialise: (instance: Instance, ...args: Args) => void,
): new (
  ...args: Args
) => Instance {
  function Callable(this: unknown, ...args: Args): Instance {
    const instance: Instance = this instanceof Class ? this : Object.create(Class.prototype);
    initialise(instance, ...args);
    return instance;
  }
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(Class.prototype))) {
    if (name !== "constructor" && typeof value === "function") {
      Object.defineProperty(Class.prototype, name, { enumerable: true });
    }
  }
  Callable.prototype = Class.prototype;
  Object.setPrototypeOf(Callable, Object.getPrototypeOf(Class));
  Object.defineProperty(Callable, "name", { value: Class.name });
  Object.defineProperty(Class.prototype, "constructor", { value: Callable });
  return Callable as unknown as new (
    ...args: Args
  ) => Instance;
}
