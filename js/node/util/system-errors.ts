// The functions of node:util that name one of libuv's errors.
import { errorName, errorStatuses, errorText } from "native:system_errors";
import { outOfRange } from "../../core/internal/errors.ts";
import { validateNumber } from "../../core/internal/validate.ts";

function describe(status: unknown, words: (status: number) => string): string {
  validateNumber(status, "err");
  if (status >= 0 || !Number.isSafeInteger(status)) throw outOfRange("err", "a negative integer", status);
  return status === (status | 0) ? words(status) : `Unknown system error ${status}`;
}

export function getSystemErrorName(status: unknown): string {
  return describe(status, errorName);
}

export function getSystemErrorMessage(status: unknown): string {
  return describe(status, errorText);
}

export function getSystemErrorMap(): Map<number, [name: string, message: string]> {
  return new Map(errorStatuses().map((status) => [status, [errorName(status), errorText(status)]]));
}
