// A store that answers within a few milliseconds.
import { setTimeout as sleep } from "node:timers/promises";

const rows = new Map<string, string>();

export async function get(key: string): Promise<string | undefined> {
  await sleep(2);
  return rows.get(key);
}

export async function put(key: string, value: string): Promise<void> {
  await sleep(3);
  rows.set(key, value);
}

export async function putIfAbsent(key: string, value: string): Promise<boolean> {
  await sleep(3);
  if (rows.has(key)) return false;
  rows.set(key, value);
  return true;
}
