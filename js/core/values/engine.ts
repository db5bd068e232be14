// What the engine knows about a value and script cannot ask. The native half is src/bindings/inspect.cpp.

interface InspectBinding {
  /** A number that objects of one built-in kind share, whatever their prototypes. It is -1 for a primitive. */
  kindOf(value: unknown): number;
  /** Given `promise` only: 0 while pending, 1 once fulfilled and 2 once rejected. */
  promiseStatus(promise: Promise<unknown>): number;
  promiseResult(promise: Promise<unknown>): unknown;
  proxyTarget(proxy: object): object;
}

export const { kindOf, promiseStatus, promiseResult, proxyTarget } = nativeBinding<InspectBinding>("inspect");
