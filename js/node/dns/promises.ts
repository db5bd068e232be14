// node:dns/promises. As in Node, a bad argument throws at once.
import { withAbsent } from "../absent/exports.ts";
import { type HostAddress, lookUp } from "../net/lookup.ts";
import { checkedEndpoint, common, lookUpService, missingArguments, readOptions, validateName } from "./queries.ts";

function lookup(hostname: unknown, given?: unknown): Promise<HostAddress | HostAddress[]> {
  if (hostname) validateName(hostname);
  const options = readOptions(given);
  return new Promise((resolve, reject) => {
    validateName(hostname);
    lookUp(hostname, options, (error, found) => (error ? reject(error) : resolve(options.all ? found : found[0])));
  });
}

function lookupService(...args: [address: string, port: number]): Promise<object> {
  if (args.length !== 2) throw missingArguments('"address" and "port"');
  const endpoint = checkedEndpoint(...args);
  return new Promise((resolve, reject) => {
    lookUpService(endpoint, (error, hostname, service) => (error ? reject(error) : resolve({ hostname, service })));
  });
}

export default withAbsent("dns/promises", { lookup, lookupService, ...common });
