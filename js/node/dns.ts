// node:dns, as far as the system's resolver answers. It sends no queries of its own.
import { defineHidden, defineLazyGetter } from "../core/internal/primordials.ts";
import { validateFunction } from "../core/internal/validate.ts";
import { withAbsent } from "./absent/exports.ts";
import defer * as promises from "./dns/promises.ts";
import * as queries from "./dns/queries.ts";
import { type CustomLookup, lookUp, replacement } from "./net/lookup.ts";

type Callback = (error: Error | null, address?: unknown, family?: number) => void;

function lookup(hostname: unknown, given: unknown, last?: Callback): void {
  if (hostname) queries.validateName(hostname);
  const hasOptions = typeof given !== "function";
  const callback = hasOptions ? last : (given as Callback);
  const options = queries.readOptions(hasOptions ? given : undefined);
  validateFunction(callback, "callback");
  queries.validateName(hostname);
  lookUp(hostname, options, (error, found) => {
    if (error) callback(error);
    else if (options.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  });
}

function lookupService(...args: [address: string, port: number, callback: queries.Named]): void {
  if (args.length !== 3) throw queries.missingArguments('"address", "port", and "callback"');
  const [address, port, callback] = args;
  const endpoint = queries.checkedEndpoint(address, port);
  validateFunction(callback, "callback");
  queries.lookUpService(endpoint, callback);
}

const PROMISE_FORM = Symbol.for("nodejs.util.promisify.custom");
defineHidden(lookup, PROMISE_FORM, async (name: unknown, options: unknown) => promises.default.lookup(name, options));
defineHidden(lookupService, PROMISE_FORM, async (address: string, port: number) =>
  promises.default.lookupService(address, port),
);

const dns = { lookup, lookupService, ...queries.HINTS, ...queries.common };
defineLazyGetter(dns, "promises", () => promises.default);
replacement.find = () => (dns.lookup === lookup ? undefined : (dns.lookup as CustomLookup));

export default withAbsent("dns", dns);
