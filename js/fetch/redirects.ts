// Turns a request into the one that a redirect asks for.
import type { RequestState, ResponseState, Url } from "./undici/state.ts";
import { steps } from "./undici.ts";

const MOST_REDIRECTS = 20;
const SEE_OTHER = 303;
const ABOUT_THE_BODY = ["content-encoding", "content-language", "content-location", "content-type", "content-length"];
const FOR_ONE_ORIGIN = ["authorization", "proxy-authorization", "cookie", "host"];

export function isToBeFollowed({ redirect }: RequestState, response: ResponseState): boolean {
  return redirect === "error" || (redirect === "follow" && response.headersList.contains("location", true));
}

function becomesGet(method: string, status: number): boolean {
  return status === SEE_OTHER ? method !== "GET" && method !== "HEAD" : status < SEE_OTHER && method === "POST";
}

function checkAllowed(request: RequestState, status: number, location: Url): void {
  if (location.protocol !== "http:" && location.protocol !== "https:") {
    throw new Error("URL scheme must be a HTTP(S) scheme");
  }
  if (request.urlList.length > MOST_REDIRECTS) throw new Error("redirect count exceeded");
  if (request.mode === "cors" && (location.username !== "" || location.password !== "")) {
    throw new Error('cross origin not allowed for request mode "cors"');
  }
  // A stream cannot be sent twice. Node gives no reason.
  if (status !== SEE_OTHER && request.body?.source === null) throw new Error();
}

export function follow(request: RequestState, response: ResponseState): void {
  if (request.redirect === "error") throw new Error("unexpected redirect");
  const { urlList, headersList } = request;
  const current = urlList[urlList.length - 1];
  response.urlList = urlList;
  const location = steps.responseLocationURL(response, current.hash) as Url;
  checkAllowed(request, response.status, location);

  if (becomesGet(request.method, response.status)) {
    request.method = "GET";
    request.body = null;
    for (const name of ABOUT_THE_BODY) headersList.delete(name, true);
  }
  if (!steps.sameOrigin(current, location)) {
    if (request.mode === "same-origin") throw new Error('request mode cannot be "same-origin"');
    request.responseTainting = request.mode === "no-cors" ? "opaque" : "cors";
    for (const name of FOR_ONE_ORIGIN) headersList.delete(name, true);
  }
  urlList.push(location);
  steps.setRequestReferrerPolicyOnRedirect(request, response);
}
