// The built-ins that the command uses, with the types that it needs of them.
import type { EventEmitter } from "../../core/events/emitter.ts";
import fsModule from "../../node/fs.ts";

interface Entry {
  readonly name: string;
  isDirectory(): boolean;
  isFile(): boolean;
}

interface Files {
  readdirSync(folder: string, options: { withFileTypes: true }): Entry[];
  statSync(path: string): Omit<Entry, "name"> & { mtimeMs: number; ctimeMs: number; size: number };
  globSync(pattern: string, options: { exclude(name: string): boolean }): string[];
  watch(folder: string, listener: () => void): EventEmitter & { close(): void };
}

export const fs = fsModule as unknown as Files;

/** Undefined for what is not there, or cannot be reached. */
export function statOf(path: string): ReturnType<Files["statSync"]> | undefined {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}
