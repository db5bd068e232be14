// Collects the notices of the npm packages that are bundled into the library.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** One in dist/ covers code that the package has itself compiled in. */
const NOTICE_FILE = /^(dist\/)?(licen[cs]e|notice|copying)/i;

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) => NOTICE_FILE.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  const texts = files.map((file) => readFileSync(path.join(folder, file), "utf8").trim());
  return `== ${name} ${version} (${license})\n\n${texts.join("\n\n")}\n`;
}

/**
 * @param {string} project The folder that holds node_modules.
 * @param {string[]} bundledFiles Relative to that.
 */
export function collectLicences(project, bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => file.match(PACKAGE_FOLDER) ?? []));
  const notices = [...folders].sort().map((folder) => noticeOf(path.resolve(project, folder)));
  return notices.join("\n");
}
