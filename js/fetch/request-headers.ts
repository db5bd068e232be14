// The headers that fetch adds to a script's, in the order that Node sends them.
import type { HeadersList, RequestState, Url } from "./undici/state.ts";
import { HeaderList, steps } from "./undici.ts";

const THIS_MACHINE = /^127(\.\d+){3}$|^\[::1\]$|(^|\.)localhost\.?$/;
const CONDITIONS = ["if-modified-since", "if-none-match", "if-unmodified-since", "if-match", "if-range"];

function addDefault(headers: HeadersList, name: string, value: string): void {
  if (!headers.contains(name, true)) headers.append(name, value, true);
}

function addLength(headers: HeadersList, { body, method }: RequestState): void {
  const length = body === null && (method === "POST" || method === "PUT") ? 0 : body?.length;
  if (typeof length === "number") addDefault(headers, "content-length", `${length}`);
}

/** There is an origin only if the script has called undici's setGlobalOrigin(). */
function addProvenance(headers: HeadersList, request: RequestState): void {
  request.origin = request.client.origin;
  request.referrerPolicy ||= "strict-origin-when-cross-origin";
  if (request.referrer !== "no-referrer") request.referrer = steps.determineRequestsReferrer(request);
  if (typeof request.referrer !== "string") headers.append("referer", request.referrer.href, true);
  if (request.origin !== undefined) steps.appendRequestOriginHeader({ ...request, headersList: headers });
}

function addCaching(headers: HeadersList, cache: string): void {
  const isConditional = cache === "default" && CONDITIONS.some((name) => headers.contains(name, true));
  if (cache === "no-cache") addDefault(headers, "cache-control", "max-age=0");
  if (isConditional || cache === "no-store" || cache === "reload") {
    addDefault(headers, "pragma", "no-cache");
    addDefault(headers, "cache-control", "no-cache");
  }
}

function addEncodings(headers: HeadersList, url: Url): void {
  if (headers.contains("range", true)) headers.append("accept-encoding", "identity", true);
  addDefault(headers, "accept-encoding", url.protocol === "https:" ? "br, gzip, deflate" : "gzip, deflate");
}

/** For the request's current address. The request's own list stays as it is, for the next redirect. */
export function headersToSend(request: RequestState): Record<string, string> {
  const url = request.urlList[request.urlList.length - 1];
  const headers = new HeaderList(request.headersList);
  addDefault(headers, "accept", "*/*");
  addDefault(headers, "accept-language", "*");
  addLength(headers, request);
  addProvenance(headers, request);
  if (url.protocol === "https:" || THIS_MACHINE.test(url.hostname)) headers.set("sec-fetch-mode", request.mode, true);
  addDefault(headers, "user-agent", "node");
  addCaching(headers, request.cache);
  addEncodings(headers, url);
  headers.delete("host", true);
  return headers.entries;
}
