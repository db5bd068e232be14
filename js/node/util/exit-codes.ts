// util.convertProcessSignalToExitCode().
import { numbers } from "native:signals";
import { invalidArgValue } from "../../core/internal/errors.ts";

/** As a shell reports it. */
export function convertProcessSignalToExitCode(signal: string): number {
  if (Object.hasOwn(numbers, signal)) return 128 + numbers[signal];
  const names = Object.keys(numbers).map((name) => `'${name}'`);
  throw invalidArgValue("signalCode", signal, `must be one of: ${names.join(", ")}`);
}
