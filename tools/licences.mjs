// Collects the notices of the npm packages that are bundled into the library.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** One in dist/ covers code that the package has itself compiled in. */
const NOTICE_FOLDERS = [".", "dist"];
const NOTICE_FILE = /^(licen[cs]e|notice|copying)/i;

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const files = NOTICE_FOLDERS.map((inner) => path.join(folder, inner))
    .filter((inner) => existsSync(inner))
    .flatMap((inner) => readdirSync(inner).map((file) => path.join(inner, file)))
    .filter((file) => NOTICE_FILE.test(path.basename(file)));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  const texts = files.map((file) => readFileSync(file, "utf8").trim());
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
