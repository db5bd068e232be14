// Remembers compiled units between builds, so that a build compiles only the files that have changed.
//
// A unit depends on the files that were bundled into it, and on the compiler: tools/ and the npm packages.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

/** @typedef {import("./unit.mjs").Unit} Unit */

export class UnitCache {
  #project;
  #file;
  #compiler;
  /** @type {Record<string, { digest: string, unit: Unit } | undefined>} */
  #earlier;
  /** @type {Record<string, { digest: string, unit: Unit }>} */
  #current = {};

  /**
   * @param {string} project The folder that holds js/ and tools/.
   * @param {string} file Where the cache is kept.
   */
  constructor(project, file) {
    this.#project = project;
    this.#file = file;
    this.#earlier = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
    const tools = readdirSync(path.join(project, "tools"), { recursive: true, encoding: "utf8" });
    this.#compiler = this.#digestOf(["package-lock.json", ...tools.sort().map((name) => path.join("tools", name))], "");
  }

  /**
   * @param {string[]} files Relative to the project. A plugin's own modules are listed like files, but are none.
   * @param {string} salt
   */
  #digestOf(files, salt) {
    const hash = createHash("sha1").update(salt);
    for (const file of files) {
      const location = path.join(this.#project, file);
      hash.update(`${file}\0`);
      if (statSync(location, { throwIfNoEntry: false })?.isFile()) hash.update(readFileSync(location));
    }
    return hash.digest("hex");
  }

  /**
   * @param {string} file Relative to the project.
   * @param {() => Promise<Unit>} compile
   */
  async get(file, compile) {
    // Read before compiling, so that an edit made meanwhile is not taken for compiled.
    const source = this.#digestOf([file], this.#compiler);
    let entry = this.#earlier[file];
    if (entry === undefined || entry.digest !== this.#digestOf(entry.unit.inputs, source)) {
      const unit = await compile();
      entry = { digest: this.#digestOf(unit.inputs, source), unit };
    }
    this.#current[file] = entry;
    return entry.unit;
  }

  /** Keeps the units that this build asked for. An interrupted build leaves the earlier cache whole. */
  save() {
    writeFileSync(`${this.#file}.new`, JSON.stringify(this.#current));
    renameSync(`${this.#file}.new`, this.#file);
  }
}
