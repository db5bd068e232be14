// Resource Timing. A package's own fetch, such as undici's, records an entry for each request.
import { defineProperty } from "../../core/internal/primordials.ts";
import { defineInterface } from "../webidl.ts";
import { PerformanceEntry, permit } from "./entries.ts";
import { recordResource } from "./timeline.ts";

/** The Fetch Standard's "fetch timing info". */
export interface Timing {
  startTime: number;
  endTime: number;
  finalServiceWorkerStartTime: number;
  redirectStartTime: number;
  redirectEndTime: number;
  postRedirectStartTime: number;
  finalNetworkRequestStartTime: number;
  finalNetworkResponseStartTime: number;
  encodedBodySize: number;
  decodedBodySize: number;
  finalConnectionTimingInfo?: Record<string, unknown> | null;
}

/** What the standard counts for a response's head. */
const HEAD_SIZE = 300;

export class PerformanceResourceTiming extends PerformanceEntry {
  override toJSON(): ReturnType<PerformanceEntry["toJSON"]> {
    const { detail: _detail, ...fields } = super.toJSON();
    return { ...fields, ...this } as ReturnType<PerformanceEntry["toJSON"]>;
  }
}
defineInterface(PerformanceResourceTiming, "PerformanceResourceTiming");

export function markResourceTiming(
  timing: Timing,
  name: string,
  initiatorType: string,
  _global: unknown,
  cacheMode: string,
  _bodyInfo: unknown,
  responseStatus: number,
  deliveryType = "",
): PerformanceEntry {
  const { startTime, endTime, encodedBodySize, decodedBodySize, finalConnectionTimingInfo: connection } = timing;
  const fields = { name, entryType: "resource", startTime, duration: endTime - startTime, detail: null };
  const entry = new PerformanceResourceTiming(permit, fields);
  const facts = {
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: endTime,
    transferSize: cacheMode === "local" ? 0 : encodedBodySize + HEAD_SIZE,
    encodedBodySize,
    decodedBodySize,
    deliveryType,
    responseStatus,
  };
  for (const [key, value] of Object.entries(facts)) defineProperty(entry, key, { value, enumerable: true });
  return recordResource(entry);
}
