// url.resolve(): follows a reference from a base, as a browser follows a link. Each step changes `result`, which starts
// as a copy of the base.
import { isScript, isSlashed, type Parts, pathOf } from "./legacy-parts.ts";

function segmentsOf({ pathname }: Parts): string[] {
  return pathname ? pathname.split("/") : [];
}

function takeQuery(result: Parts, { search, query }: Parts): void {
  Object.assign(result, { search, query });
}

function changeProtocol(result: Parts, reference: Parts): void {
  const { protocol, auth, port } = reference;
  let { host, pathname } = reference;
  if (!host && protocol !== "file:" && !isScript(protocol)) {
    // In `http:example.com/a`, the first segment is the host.
    const segments = segmentsOf(reference);
    const first = segments.findIndex((segment) => segment !== "");
    host = segments[first] ?? "";
    const rest = first < 0 ? "" : segments.slice(first + 1).join("/");
    pathname = rest.startsWith("/") ? rest : `/${rest}`;
  }
  Object.assign(result, { protocol, auth, port, pathname, host: host || "", hostname: reference.hostname || host });
  takeQuery(result, reference);
  result.path = pathOf(result) ?? result.path;
  result.slashes ||= reference.slashes;
}

// With a protocol such as mailto, `..` can climb over the host, so that is treated as the first segment for a while.

function withHostFirst(host: string | null, segments: string[]): string[] {
  return host ? [host, ...segments.slice(segments[0] === "" ? 1 : 0)] : segments;
}

function restoreHost(result: Parts, segment: string): void {
  const hasUser = segment?.indexOf("@") > 0;
  const [first, second] = hasUser ? segment.split("@") : [segment];
  if (hasUser) result.auth = first;
  result.host = result.hostname = hasUser ? second : first;
}

function removeDots(segments: string[], mayClimb: boolean): string[] {
  const kept: string[] = [];
  const above: string[] = [];
  for (const segment of segments) {
    if (segment === ".." && kept.pop() === undefined && mayClimb) above.push(segment);
    if (segment !== ".." && segment !== ".") kept.push(segment);
  }
  return [...above, ...kept];
}

function takeHost(result: Parts, { host, hostname, port }: Parts): void {
  if ((host !== null && host !== result.host) || (hostname !== null && hostname !== result.hostname))
    result.auth = null;
  if (host !== null) Object.assign(result, { host, port });
  result.hostname = hostname ?? result.hostname;
}

function followPath(result: Parts, given: Parts): void {
  const hostIsSegment = !!result.protocol && !isSlashed(result.protocol);
  const replacesPath = !!given.host || !!given.pathname?.startsWith("/");
  const isRooted = replacesPath || !!result.pathname?.startsWith("/") || (!!result.host && !!given.pathname);
  let reference = given;
  let base = segmentsOf(result);
  let added = segmentsOf(reference);
  if (hostIsSegment) {
    base = withHostFirst(result.host, base);
    Object.assign(result, { host: "", hostname: "", port: null });
    if (reference.protocol) {
      added = withHostFirst(reference.host, added);
      reference = { ...reference, host: null, hostname: null, port: null };
      result.auth = null;
    }
  }
  const needsRoot = isRooted && (!hostIsSegment || added[0] === "" || base[0] === "");

  if (replacesPath) takeHost(result, reference);
  const changesPath = replacesPath || added.length > 0;
  if (changesPath || reference.search !== null) takeQuery(result, reference);
  if (!changesPath && reference.search !== null) {
    if (hostIsSegment) restoreHost(result, base[0]);
    result.path = pathOf(result);
    return;
  }

  const joined = replacesPath ? added : [...(changesPath ? base.slice(0, -1) : base), ...added];
  if (joined.length === 0) {
    Object.assign(result, { pathname: null, path: result.search ? `/${result.search}` : null });
    return;
  }
  const last = joined[joined.length - 1];
  const endsInDots = (last === "." || last === "..") && (!!result.host || !!reference.host || joined.length > 1);
  const segments = removeDots(joined, !isRooted);
  if (needsRoot && segments[0] !== "") segments.unshift("");
  if ((last === "" || endsInDots) && !segments.join("/").endsWith("/")) segments.push("");

  const isAbsolute = segments[0] === "";
  if (hostIsSegment) restoreHost(result, isAbsolute ? "" : (segments.shift() ?? ""));
  if (!isAbsolute && result.host && segments.length > 0) segments.unshift("");
  result.pathname = segments.length === 0 ? null : segments.join("/");
  result.path = result.pathname === "" ? (result.search ?? "") : pathOf(result);
  result.auth = reference.auth || result.auth;
  result.slashes ||= reference.slashes;
}

export function follow(result: Parts, reference: Parts): void {
  result.hash = reference.hash;
  if (reference.href === "") return;
  if (reference.slashes && !reference.protocol) {
    Object.assign(result, reference, { protocol: result.protocol });
    if (isSlashed(result.protocol) && result.hostname && !result.pathname) result.path = result.pathname = "/";
  } else if (!reference.protocol || reference.protocol === result.protocol) {
    followPath(result, reference);
  } else if (isSlashed(reference.protocol)) {
    changeProtocol(result, reference);
  } else {
    Object.assign(result, reference);
  }
}
