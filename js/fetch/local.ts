// Answers a request for a URL that needs no network. The reasons for a refusal are Node's.
import defer * as blobUrls from "../web/url/blobs.ts";
import { bodyOf } from "./body.ts";
import type { RequestState, ResponseState, Url } from "./undici/state.ts";
import { dataUrls, extractBody, makeResponse, steps } from "./undici.ts";

function fetchData(url: Url): ResponseState {
  const parsed = dataUrls.dataURLProcessor(url);
  if (parsed === "failure") throw new Error("failed to fetch the data URL");
  const response = makeResponse({ statusText: "OK", body: bodyOf(parsed.body) });
  response.headersList.set("Content-Type", dataUrls.serializeAMimeType(parsed.mimeType), false);
  return response;
}

/** The end is the position after the last byte. */
function rangeIn(size: number, header: string): [start: number, end: number] {
  const range = steps.simpleRangeHeaderValue(header, true);
  if (range === "failure") throw new Error("failed to fetch the data URL");
  const { rangeStartValue: first, rangeEndValue: last } = range;
  if (first === null) return [Math.max(size - (last ?? 0), 0), size];
  if (first >= size) throw new Error("Range start is greater than the blob's size.");
  return [first, Math.min((last ?? size) + 1, size)];
}

function fetchBlob(url: Url, request: RequestState): ResponseState {
  const blob = blobUrls.resolve(url.href);
  if (blob === undefined || request.method !== "GET") throw new Error("invalid method");
  const range = request.headersList.get("range", true);
  const [start, end] = range === null ? [0, blob.size] : rangeIn(blob.size, range);
  const response = makeResponse({ statusText: "OK", body: extractBody(blob.slice(start, end))[0] });
  response.headersList.set("content-length", `${end - start}`, true);
  response.headersList.set("content-type", blob.type, true);
  if (range === null) return response;
  response.headersList.set("content-range", `bytes ${start}-${end - 1}/${blob.size}`, true);
  return { ...response, status: 206, statusText: "Partial Content" };
}

export function fetchLocally(request: RequestState): ResponseState {
  const [url] = request.urlList;
  if (url.protocol === "blob:") return fetchBlob(url, request);
  if (url.protocol === "data:") return request.method === "HEAD" ? { ...fetchData(url), body: null } : fetchData(url);
  if (url.protocol === "about:") throw new Error("about scheme is not supported");
  throw new Error(url.protocol === "file:" ? "not implemented... yet..." : "unknown scheme");
}
