// Which versions and ciphers the options of a context allow.
import type { TlsSettings } from "native:tls";
import { codedError, invalidArgType, invalidArgValue, quietlyCodedError } from "../../core/internal/errors.ts";
import { validateInteger, validateString } from "../../core/internal/validate.ts";
import { Buffer } from "../buffer/buffer.ts";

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

const SUITES = "TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256";
const OLDER_CIPHERS = `ECDHE-RSA-AES128-GCM-SHA256 ECDHE-ECDSA-AES128-GCM-SHA256 ECDHE-RSA-AES256-GCM-SHA384
  ECDHE-ECDSA-AES256-GCM-SHA384 DHE-RSA-AES128-GCM-SHA256 ECDHE-RSA-AES128-SHA256 DHE-RSA-AES128-SHA256
  ECDHE-RSA-AES256-SHA384 DHE-RSA-AES256-SHA384 ECDHE-RSA-AES256-SHA256 DHE-RSA-AES256-SHA256
  HIGH !aNULL !eNULL !EXPORT !DES !RC4 !MD5 !PSK !SRP !CAMELLIA`;

/** node:tls is this object, so that a script may assign to these. */
export const defaults = {
  DEFAULT_CIPHERS: [SUITES, ...OLDER_CIPHERS.split(/\s+/)].join(":"),
  DEFAULT_ECDH_CURVE: "auto",
  DEFAULT_MIN_VERSION: "TLSv1.2",
  DEFAULT_MAX_VERSION: "TLSv1.3",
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
const SSL_OP_CIPHER_SERVER_PREFERENCE = 0x40_0000;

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

export function settingsOf(options: ProtocolOptions): TlsSettings {
  const [lowest, maxVersion] = rangeOf(options);
  const { sigalgs, sessionTimeout, secureOptions } = options;
  const groups = options.ecdhCurve ?? defaults.DEFAULT_ECDH_CURVE;
  validateString(options.ciphers ?? "", "options.ciphers");
  validateString(groups, "options.ecdhCurve");
  validateString(sigalgs ?? "", "options.sigalgs");
  if (sigalgs === "") throw invalidArgValue("options.sigalgs", sigalgs);
  validateInteger(sessionTimeout ?? 0, "options.sessionTimeout", 0, 2 ** 31 - 1);

  const names = (options.ciphers || defaults.DEFAULT_CIPHERS).split(":").filter(Boolean);
  const ciphers = names.filter((name) => !SUITE.test(name)).join(":");
  return {
    minVersion: ciphers === "" ? TLS_1_3 : lowest,
    maxVersion,
    ciphers,
    suites: names.filter((name) => SUITE.test(name)).join(":") || SUITES,
    signatureAlgorithms: sigalgs,
    groups: groups === "auto" ? undefined : groups,
    flags: ((secureOptions ?? 0) | (options.honorCipherOrder ? SSL_OP_CIPHER_SERVER_PREFERENCE : 0)) >>> 0,
    sessionSeconds: sessionTimeout,
  };
}
