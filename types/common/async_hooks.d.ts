declare module "node:async_hooks" {
  type Runner = <Args extends unknown[], Result>(callback: (...args: Args) => Result, ...args: Args) => Result;

  class AsyncLocalStorage<Store> {
    constructor(options?: { defaultValue?: Store; name?: string });
    static bind<Callback extends (...args: never[]) => unknown>(callback: Callback): Callback;
    static snapshot(): Runner;
    readonly name: string;
    getStore(): Store | undefined;
    run<Args extends unknown[], Result>(store: Store, callback: (...args: Args) => Result, ...args: Args): Result;
    exit: Runner;
    enterWith(store: Store): void;
    /** Enters `store` until the result is disposed of, as by `using`. */
    withScope(store: Store): Disposable & { dispose(): void };
    disable(): void;
  }

  class AsyncResource {
    constructor(type: string, options?: number | { triggerAsyncId?: number; requireManualDestroy?: boolean });
    static bind<Callback extends (...args: never[]) => unknown>(callback: Callback, type?: string): Callback;
    bind<Callback extends (...args: never[]) => unknown>(callback: Callback, receiver?: unknown): Callback;
    runInAsyncScope<This, Args extends unknown[], Result>(
      callback: (this: This, ...args: Args) => Result,
      receiver?: This,
      ...args: Args
    ): Result;
    emitDestroy(): this;
    asyncId(): number;
    triggerAsyncId(): number;
  }

  function executionAsyncId(): number;
  function triggerAsyncId(): number;
}
