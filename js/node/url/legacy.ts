// The functions of node:url that came before the URL class.
import { invalidArgType } from "../../core/internal/errors.ts";
import { validateObject, validateString } from "../../core/internal/validate.ts";
import defer * as idna from "../../web/url/idna.ts";
import { URL } from "../../web/url.ts";
import { callableClass } from "../net/callable.ts";
import { parseInto, splitHost } from "./legacy-parse.ts";
import { formatParts, type Parts } from "./legacy-parts.ts";
import defer * as resolution from "./legacy-resolve.ts";

const FIELDS = "protocol slashes auth host port hostname hash search query pathname path href".split(" ");

class Url implements Parts {
  declare protocol: Parts["protocol"];
  declare slashes: Parts["slashes"];
  declare auth: Parts["auth"];
  declare host: Parts["host"];
  declare port: Parts["port"];
  declare hostname: Parts["hostname"];
  declare hash: Parts["hash"];
  declare search: Parts["search"];
  declare query: Parts["query"];
  declare pathname: Parts["pathname"];
  declare path: Parts["path"];
  declare href: Parts["href"];

  parse(text: string, parsesQuery?: boolean, slashesDenoteHost?: boolean): this {
    validateString(text, "url");
    parseInto(this, text, parsesQuery, slashesDenoteHost);
    return this;
  }

  format(): string {
    return formatParts(this);
  }

  resolve(reference: string | Url): string {
    return this.resolveObject(parse(reference, false, true)).format();
  }

  resolveObject(reference: string | Url): Url {
    const result = Object.assign(new CallableUrl(), this);
    resolution.follow(result, typeof reference === "string" ? parse(reference, false, true) : reference);
    result.href = result.format();
    return result;
  }

  parseHost(): void {
    splitHost(this);
  }
}

const CallableUrl = callableClass(Url, (url: Url) => {
  for (const field of FIELDS) (url as unknown as Record<string, null>)[field] = null;
});

export { CallableUrl as Url };

export function parse(text: string | Url, parsesQuery?: boolean, slashesDenoteHost?: boolean): Url {
  return text instanceof Url ? text : new CallableUrl().parse(text, parsesQuery, slashesDenoteHost);
}

type FormatOptions = Partial<Record<"auth" | "fragment" | "search" | "unicode", boolean>>;

function formatStandard(url: URL, options: FormatOptions): string {
  validateObject(options, "options");
  const copy = new URL(url.href);
  if (!(options.auth ?? true)) copy.username = copy.password = "";
  if (!(options.fragment ?? true)) copy.hash = "";
  if (!(options.search ?? true)) copy.search = "";
  const { href, hostname, username, password, protocol } = copy;
  if (!options.unicode || hostname === "") return href;
  const start = username || password ? href.indexOf("@") + 1 : `${protocol}//`.length;
  return href.slice(0, start) + idna.toUnicode(hostname).domain + href.slice(start + hostname.length);
}

export function format(url: unknown, options?: FormatOptions): string {
  if (typeof url === "string") return formatParts(parse(url));
  if (typeof url !== "object" || url === null) throw invalidArgType("urlObject", "one of type object or string", url);
  return url instanceof URL ? formatStandard(url, options || {}) : formatParts(url);
}

export function resolve(base: string, reference: string): string {
  return parse(base, false, true).resolve(reference);
}

export function resolveObject(base: string, reference: string): string | Url {
  return base ? parse(base, false, true).resolveObject(reference) : reference;
}
