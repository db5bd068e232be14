// The report of a file that is run by itself, without --test.
import { cwd } from "native:process";
import { loader } from "../../../core/modules/registry.ts";
import { native as output } from "../../../core/process/output.ts";
import type { TestEvent } from "../events.ts";
import { FileReport } from "./file-report.ts";
import { RunReport } from "./run-report.ts";
import { shortPath } from "./style.ts";

const run = new RunReport(output.write);
const report = new FileReport(shortPath(loader.entryName ?? "the script", cwd()), run);

export function accept(event: TestEvent): void {
  report.accept(event);
  if (event.type !== "closing") return;
  report.end(0, event.activeMs, false);
  run.end(event.asleepMs / event.activeMs);
}
