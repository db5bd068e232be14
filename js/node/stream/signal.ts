// stream.addAbortSignal(), and the constructors' `signal` option.
import { invalidArgType } from "../../core/internal/errors.ts";
import { onAbort, type SignalLike } from "../../web/abort-listener.ts";
import defer * as webStreams from "../../web/streams.ts";
import defer * as errors from "./errors.ts";
import { watch } from "./finished.ts";
import { isNodeStream, isWebReadable, isWebWritable } from "./status.ts";

export function addAbortSignal<Target>(signal: SignalLike, stream: Target): Target {
  if (typeof signal !== "object" || signal === null || !("aborted" in signal)) {
    throw invalidArgType("signal", "an instance of AbortSignal", signal);
  }
  if (!isNodeStream(stream) && !isWebReadable(stream) && !isWebWritable(stream)) throw errors.notAStream(stream);

  function abort(): void {
    const error = errors.abortedBy(signal);
    if (isNodeStream(stream)) stream.destroy?.(error);
    else webStreams.failStream(stream as never, error);
  }
  if (signal.aborted) {
    abort();
  } else {
    const subscription = onAbort(signal, abort);
    watch(stream, {}, () => subscription.remove());
  }
  return stream;
}
