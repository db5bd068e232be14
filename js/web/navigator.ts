// The `navigator` global.
import defer * as os from "native:os";
import * as facts from "native:process";
import { defineInterface, illegalConstructor } from "./webidl.ts";

const { DateTimeFormat } = Intl;

export class Navigator {
  constructor() {
    throw illegalConstructor();
  }

  get hardwareConcurrency(): number {
    return os.availableParallelism();
  }

  get language(): string {
    return new DateTimeFormat().resolvedOptions().locale.replace(/-u-.*/, "");
  }

  get languages(): readonly string[] {
    return Object.freeze([this.language]);
  }

  /** Libraries choose their code by it, as they do by process.version. */
  get userAgent(): string {
    return `Node.js/${Number.parseInt(builtin("node/process").default.versions.node, 10)}`;
  }

  get platform(): string {
    return `Linux ${facts.machine}`;
  }
}
defineInterface(Navigator, "Navigator");

export const navigator: Navigator = Object.create(Navigator.prototype);
