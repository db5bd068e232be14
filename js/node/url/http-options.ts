// url.urlToHttpOptions(), which node:http uses too.
import { invalidArgType } from "../../core/internal/errors.ts";
import type { URL } from "../../web/url.ts";

export function urlToHttpOptions(url: URL): Record<string, unknown> {
  if (Object(url) !== url) throw invalidArgType("url", "of type object", url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options: Record<string, unknown> = {
    __proto__: null,
    ...url,
    protocol,
    hostname: hostname?.startsWith("[") ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ""}${search || ""}`,
    href,
  };
  if (port !== "") options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}
