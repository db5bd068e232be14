// util.getCallSites. Its places are always those of the source as written.
import { currentFrames } from "../../core/errors/stack.ts";
import { invalidArgType, outOfRange } from "../../core/internal/errors.ts";
import { validateBoolean, validateObject } from "../../core/internal/validate.ts";

const USUAL_COUNT = 10;
const MOST_FRAMES = 200;

const scriptIds = new Map<string, string>();

function scriptIdOf(file: string): string {
  if (!scriptIds.has(file)) scriptIds.set(file, `${scriptIds.size + 1}`);
  return scriptIds.get(file) as string;
}

export function getCallSites(frameCount: unknown = USUAL_COUNT, options: unknown = undefined): object[] {
  if (options === undefined && typeof frameCount === "object") return getCallSites(USUAL_COUNT, frameCount);
  if (options !== undefined) {
    validateObject(options, "options");
    const { sourceMap } = options as { sourceMap?: unknown };
    if (sourceMap !== undefined) validateBoolean(sourceMap, "options.sourceMap");
  }
  if (typeof frameCount !== "number") throw invalidArgType("frameCount", "of type number", frameCount);
  if (!Number.isInteger(frameCount)) throw outOfRange("frameCount", "an integer", frameCount);
  if (frameCount < 1 || frameCount > MOST_FRAMES)
    throw outOfRange("frameCount", `>= 1 && <= ${MOST_FRAMES}`, frameCount);

  const frames = currentFrames(getCallSites, frameCount).filter((frame) => !frame.isAsync);
  return frames.slice(0, frameCount).map(({ functionName, file, line, column }) => ({
    __proto__: null,
    functionName,
    scriptId: scriptIdOf(file),
    scriptName: file,
    lineNumber: line,
    columnNumber: column,
    column,
  }));
}
