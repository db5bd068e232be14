// Facts about the process, from src/bindings/process.cpp.

export interface MemoryUsage {
  rss: number;
  heapTotal: number;
  heapUsed: number;
  external: number;
  arrayBuffers: number;
}

interface ProcessBinding {
  /** As `uname -m` prints it. */
  machine: string;
  pid: number;
  ppid: number;
  versions: { tickloop: string; javascriptcore: string; uv: string };
  argv: string[];
  execArgv: string[];
  environment(): Record<string, string>;
  cwd(): string;
  activeResources(): string[];
  residentBytes(): number;
  memoryUsage(): MemoryUsage;
  collectGarbage(): void;
}

export const native = nativeBinding<ProcessBinding>("process");
