// node:stream/promises
import { validateBoolean } from "../../core/internal/validate.ts";
import defer * as finishing from "./finished.ts";
import defer * as pipelines from "./pipeline.ts";
import { isIterable, isNodeStream, isWebStream } from "./status.ts";

function finished(stream: unknown, options?: { cleanup?: unknown }): Promise<void> {
  if (options?.cleanup) validateBoolean(options.cleanup, "cleanup");
  return new Promise((resolve, reject) => {
    const stopWatching = finishing.finished(stream, options, (error: unknown) => {
      if (options?.cleanup) stopWatching();
      if (error) reject(error);
      else resolve();
    });
  });
}

function isOptions(value: unknown): value is pipelines.PipelineOptions {
  return (
    typeof value === "object" && value !== null && !isNodeStream(value) && !isIterable(value) && !isWebStream(value)
  );
}

function pipeline(...stages: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? (stages.pop() as pipelines.PipelineOptions) : undefined;
    pipelines.startPipeline(stages, (error, value) => (error ? reject(error) : resolve(value)), options);
  });
}

export default { finished, pipeline };
