// Finds test files, by Node's patterns.
import path from "../../node/path.ts";
import { fs, statOf } from "./system.ts";

const SCRIPT = /(?<!\.d)\.[cm]?[jt]s$/;
const TEST_NAME = /^(?:test|test-.*|.*[-._]test)\.\w+$/s;
const GLOB = /[*?[{(]/;
const PACKAGES = "node_modules";

export interface Found {
  /** Absolute, and in order. One that was named may not exist. */
  readonly files: string[];
  /** Where a new test file would be found. */
  readonly folders: string[];
}

function search(folder: string, isAllTests: boolean, found: Found): void {
  found.folders.push(folder);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const { name } = entry;
    if (name.startsWith(".") || name === PACKAGES) continue;
    const inside = path.join(folder, name);
    // A link to a folder is not followed, since it may lead in a circle.
    if (entry.isDirectory()) searchIfReadable(inside, isAllTests || name === "test", found);
    else if (SCRIPT.test(name) && (isAllTests || TEST_NAME.test(name))) found.files.push(inside);
  }
}

function searchIfReadable(folder: string, isAllTests: boolean, found: Found): void {
  try {
    search(folder, isAllTests, found);
  } catch (error) {
    const { code } = error as { code?: string };
    if (code !== "EACCES" && code !== "ENOENT") throw error;
  }
}

function addMatches(pattern: string, found: Found): void {
  const exclude = (name: string) => path.basename(name) === PACKAGES && !pattern.includes(PACKAGES);
  const matches = fs.globSync(pattern, { exclude }).map((match) => path.resolve(match));
  found.files.push(...matches.filter((match) => statOf(match)?.isFile()));
  found.folders.push(...matches.map((match) => path.dirname(match)));
}

/** Each of `wanted` is a file, a folder or a glob. */
export function findTestFiles(wanted: string[]): Found {
  const found: Found = { files: [], folders: [] };
  for (const given of wanted.length === 0 ? ["."] : wanted) {
    const absolute = path.resolve(given);
    const stats = statOf(absolute);
    if (stats?.isDirectory()) search(absolute, path.relative(".", absolute).split("/").includes("test"), found);
    else if (stats === undefined && GLOB.test(given)) addMatches(given, found);
    else found.files.push(absolute);
  }
  return { files: [...new Set(found.files)].sort(), folders: found.folders };
}
