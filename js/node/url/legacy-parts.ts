// The fields of what url.parse() gives, and how they are written out again.
import defer * as querystring from "../querystring.ts";
import type { ParsedQuery } from "../querystring.ts";

type Field = "protocol" | "auth" | "host" | "port" | "hostname" | "hash" | "search" | "pathname" | "path" | "href";

export interface Parts extends Record<Field, string | null> {
  slashes: boolean | null;
  query: string | ParsedQuery | null;
}

/** Whether two slashes and a host always follow the protocol. */
export function isSlashed(protocol: string | null): boolean {
  return /^(?:https?|ftp|gopher|file|wss?):?$/.test(protocol ?? "");
}

/** A script's text has no host, and is not escaped. */
export function isScript(protocol: string | null): boolean {
  return protocol === "javascript:";
}

export function pathOf({ pathname, search }: Parts): string | null {
  return (pathname ?? "") + (search ?? "") || null;
}

export function percentEncode(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

function startingWith(mark: string, text: string): string {
  return text === "" || text.startsWith(mark) ? text : mark + text;
}

function authorityOf({ auth, host, hostname, port }: Partial<Parts>): string {
  const user = auth ? `${querystring.default.escape(auth).replaceAll("%3A", ":")}@` : "";
  if (host) return user + host;
  if (!hostname) return "";
  const needsBrackets = hostname.includes(":") && !/^\[.*\]$/s.test(hostname);
  return user + (needsBrackets ? `[${hostname}]` : hostname) + (port ? `:${port}` : "");
}

export function formatParts(parts: Partial<Parts>): string {
  const { slashes, query } = parts;
  const protocol = !parts.protocol || parts.protocol.endsWith(":") ? parts.protocol || "" : `${parts.protocol}:`;
  const fromQuery = query && typeof query === "object" ? querystring.default.stringify(query) : "";
  const search = startingWith("?", parts.search || (fromQuery && `?${fromQuery}`)).replaceAll("#", "%23");
  const authority = authorityOf(parts);
  const pathname = (parts.pathname || "").replace(/[#?]/g, percentEncode);

  let location = authority + pathname;
  if (slashes || (authority && isSlashed(protocol))) location = `//${authority}${startingWith("/", pathname)}`;
  else if (protocol === "file:") location = `//${pathname}`;
  return protocol + location + search + startingWith("#", parts.hash || "");
}
