// Runs an entry script as CommonJS that can require built-ins only.
const readFile = nativeBinding<(path: string) => string>("modules");

function requireBuiltin(name: string): unknown {
  return loadUnit<{ default: unknown }>(`node/${name.replace("node:", "")}`).default;
}

export function runSource(source: string): void {
  new Function("require", source)(requireBuiltin);
}

export function runFile(path: string): void {
  runSource(readFile(path));
}

export function stalledModules(): string[] {
  return [];
}
