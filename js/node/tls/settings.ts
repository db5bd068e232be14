// Which versions and ciphers the options of a context allow.
import type { TlsSettings } from "native:tls";
import { codedError, invalidArgType, invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateInteger, validateString } from "../../core/internal/validate.ts";
import { Buffer } from "../buffer/buffer.ts";
import { constants } from "../crypto/constants.ts";
import { checkServerIdentity } from "./identity.ts";

export interface ProtocolOptions {
  minVersion?: string;
  maxVersion?: string;
  secureProtocol?: string;
  secureOptions?: number;
  honorCipherOrder?: unknown;
  ciphers?: string;
  sigalgs?: string;
  ecdhCurve?: string;
  sessionTimeout?: number;
}

/** node:tls is this object, so that a script may assign to these. */
export const defaults = {
  DEFAULT_CIPHERS: constants.defaultCoreCipherList,
  DEFAULT_ECDH_CURVE: "auto",
  DEFAULT_MIN_VERSION: "TLSv1.2",
  DEFAULT_MAX_VERSION: "TLSv1.3",
  checkServerIdentity,
};

const TLS_1_3 = 0x304;
const VERSIONS = new Map([
  ["TLSv1", 0x301],
  ["TLSv1.1", 0x302],
  ["TLSv1.2", 0x303],
  ["TLSv1.3", TLS_1_3],
]);
const METHOD = /^(TLS|TLSv1|TLSv1_1|TLSv1_2|SSLv23|SSLv2|SSLv3)(?:_client|_server)?_method$/;
const SUITE = /^!?TLS_/;

export function bytesOf(value: unknown, name: string): Uint8Array {
  if (typeof value === "string") return Buffer.from(value);
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  throw invalidArgType(name, "of type string or an instance of Buffer, TypedArray, or DataView", value);
}

function versionOf(name: string, bound: string): number {
  const version = VERSIONS.get(name);
  if (version !== undefined) return version;
  const message = `${JSON.stringify(name)} is not a valid ${bound} TLS protocol version`;
  throw codedError(TypeError, "ERR_TLS_INVALID_PROTOCOL_VERSION", message);
}

function rangeOf({ minVersion, maxVersion, secureProtocol }: ProtocolOptions): [number, number] {
  const lowest = versionOf(minVersion ?? defaults.DEFAULT_MIN_VERSION, "minimum");
  const highest = versionOf(maxVersion ?? defaults.DEFAULT_MAX_VERSION, "maximum");
  if (!secureProtocol) return [lowest, highest];
  const bound = minVersion ?? maxVersion;
  if (bound) {
    const message = `TLS protocol version "${bound}" conflicts with secureProtocol "${secureProtocol}"`;
    throw codedError(TypeError, "ERR_TLS_PROTOCOL_VERSION_CONFLICT", message);
  }
  const family = METHOD.exec(secureProtocol)?.[1];
  if (family === "TLS") return [0, TLS_1_3];
  if (family === "SSLv23") return [lowest, TLS_1_3 - 1];
  const only = VERSIONS.get(family?.replace("_", ".") ?? "");
  if (only !== undefined) return [only, only];
  const message = family === undefined ? `Unknown method: ${secureProtocol}` : `${family} methods disabled`;
  throw quietlyCodedError(TypeError, "ERR_TLS_INVALID_PROTOCOL_METHOD", message);
}

/** Those of TLS 1.3, which OpenSSL takes apart from the rest, and the rest. */
function splitCiphers(list: string): [string, string] {
  const names = list.split(":").filter(Boolean);
  return [names.filter((name) => SUITE.test(name)).join(":"), names.filter((name) => !SUITE.test(name)).join(":")];
}

export function settingsOf(options: ProtocolOptions): TlsSettings {
  const [lowest, maxVersion] = rangeOf(options);
  const { sigalgs, sessionTimeout, secureOptions } = options;
  const groups = options.ecdhCurve ?? defaults.DEFAULT_ECDH_CURVE;
  validateString(options.ciphers ?? "", "options.ciphers");
  validateString(groups, "options.ecdhCurve");
  validateString(sigalgs ?? "", "options.sigalgs");
  if (sigalgs === "") throw invalidArgValue("options.sigalgs", sigalgs);
  validateInteger(sessionTimeout ?? 0, "options.sessionTimeout", 0, 2 ** 31 - 1);

  const [suites, ciphers] = splitCiphers(options.ciphers || defaults.DEFAULT_CIPHERS);
  return {
    minVersion: ciphers === "" ? TLS_1_3 : lowest,
    maxVersion,
    ciphers,
    suites: suites || splitCiphers(constants.defaultCoreCipherList)[0],
    signatureAlgorithms: sigalgs,
    groups: groups === "auto" ? undefined : groups,
    flags: ((secureOptions ?? 0) | (options.honorCipherOrder ? constants.SSL_OP_CIPHER_SERVER_PREFERENCE : 0)) >>> 0,
    sessionSeconds: sessionTimeout,
  };
}
