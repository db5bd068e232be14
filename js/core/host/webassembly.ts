// WebAssembly.compile and instantiate, over the synchronous constructors. The engine's own versions finish on another
// thread, for which neither the loop nor the virtual clock would wait.

interface Namespace {
  Module: new (bytes: unknown, options?: unknown) => object;
  Instance: new (module: object, imports: unknown) => object;
}

export function compileAtOnce(namespace: object): object {
  const { Module, Instance } = namespace as Namespace;

  async function compile(bytes: unknown, options: unknown = undefined): Promise<object> {
    return new Module(bytes, options);
  }

  async function instantiate(source: unknown, imports: unknown = undefined, options?: unknown): Promise<object> {
    if (source instanceof Module) return new Instance(source, imports);
    const module = await compile(source, options);
    return { module, instance: new Instance(module, imports) };
  }

  return Object.assign(namespace, { compile, instantiate });
}
