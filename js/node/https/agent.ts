// https.Agent: a pool of TLS sockets, and the sessions that make new ones cheap.
import { Buffer } from "../buffer/buffer.ts";
import { AgentConstructor as HttpAgent, type AgentOptions as HttpAgentOptions, initAgent } from "../http/agent.ts";
import type { HttpSocket } from "../http/classes.ts";
import { callableClass } from "../net/callable.ts";
import type { RequestOptions } from "../http/request-options.ts";
import tls from "../tls.ts";
import type { ConnectOptions } from "../tls/connect.ts";
import { checkServerIdentity } from "../tls/identity.ts";
import { bytesOf } from "../tls/settings.ts";

export type AgentOptions = HttpAgentOptions & { maxCachedSessions?: number };

const SESSIONS = Symbol("sessions");

/** A socket serves only requests that would have made and judged it in the same way. The order is Node's. */
const DISTINGUISHING = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier
  privateKeyEngine`.split(/\s+/);

const identities = new WeakMap<object, number>();
let identityCount = 0;

function identityOf(value: object): string {
  if (!identities.has(value)) identities.set(value, ++identityCount);
  return `#${identities.get(value)}`;
}

function textOf(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(textOf).join();
  if (ArrayBuffer.isView(value)) return Buffer.from(bytesOf(value, "value")).toString("latin1");
  // A key or a bundle, with its passphrase.
  return typeof value === "object" ? textOf(Object.values(value)) : `${value}`;
}

/** The script's own check of the server's name, if it has one. */
function ownCheckOf(options: ConnectOptions): object | undefined {
  const check = options.checkServerIdentity ?? tls.checkServerIdentity;
  return check === checkServerIdentity ? undefined : check;
}

export class Agent extends HttpAgent {
  declare maxCachedSessions: number;
  /** By what getName() gives, with the oldest first. */
  declare [SESSIONS]: Map<string, Uint8Array>;

  override createConnection(...args: unknown[]): HttpSocket {
    const given = args.find((argument) => typeof argument === "object" && argument !== null);
    const options: ConnectOptions & { _agentKey?: string } = { ...(given as object) };
    if (typeof args[0] === "number") options.port = args[0];
    if (typeof args[1] === "string") options.host = args[1];
    const onSecure = args.find((argument) => typeof argument === "function");
    const name = options._agentKey;
    // A script's own check may walk the chain, which a resumed session does not have.
    if (name === undefined || this.maxCachedSessions === 0 || ownCheckOf(options))
      return tls.connect(options, onSecure);

    const sessions = this[SESSIONS];
    const socket = tls.connect({ session: sessions.get(name), ...options }, onSecure);
    socket.on("session", (session: Uint8Array) => {
      sessions.set(name, session);
      if (sessions.size > this.maxCachedSessions) sessions.delete(sessions.keys().next().value as string);
    });
    return socket.once("close", (hadError) => hadError && sessions.delete(name));
  }

  override getName(given: RequestOptions = {}): string {
    const options = given as ConnectOptions & Record<string, unknown>;
    const parts = DISTINGUISHING.map((name) =>
      name === "servername" && given.servername === given.host ? "" : textOf(options[name]),
    );
    if (options.secureContext) parts.push(identityOf(options.secureContext));
    const check = ownCheckOf(options);
    if (check) parts.push(identityOf(check));
    return `${super.getName(given)}:${parts.join(":")}`;
  }
}

export const AgentConstructor = callableClass(Agent, (agent, given?: AgentOptions) => {
  initAgent(agent, { ...given, defaultPort: given?.defaultPort ?? 443, protocol: given?.protocol ?? "https:" });
  agent.maxCachedSessions = given?.maxCachedSessions ?? 100;
  agent[SESSIONS] = new Map();
});
