// The members of `process` that say whose it is, and what it has used.
import * as native from "native:usage";
import { codedError } from "../../core/internal/errors.ts";
import { validateNumber, validateObject } from "../../core/internal/validate.ts";

interface CpuUsage {
  user: number;
  system: number;
}

function checkEarlier(earlier: CpuUsage): void {
  validateObject(earlier, "prevValue");
  for (const part of ["user", "system"] as const) {
    const value = earlier[part];
    validateNumber(value, `prevValue.${part}`);
    if (!(value >= 0 && value <= Number.MAX_SAFE_INTEGER)) {
      throw codedError(
        RangeError,
        "ERR_INVALID_ARG_VALUE",
        `The property 'prevValue.${part}' is invalid. Received ${value}`,
      );
    }
  }
}

function processorTime(ofThread: boolean, earlier: CpuUsage | undefined): CpuUsage {
  if (earlier) checkEarlier(earlier);
  const { userCPUTime, systemCPUTime } = native.resourceUsage(ofThread);
  return { user: userCPUTime - (earlier?.user ?? 0), system: systemCPUTime - (earlier?.system ?? 0) };
}

export const cpuUsage = (earlier?: CpuUsage): CpuUsage => processorTime(false, earlier);
export const threadCpuUsage = (earlier?: CpuUsage): CpuUsage => processorTime(true, earlier);
export function resourceUsage(): native.ResourceUsage {
  return native.resourceUsage(false);
}

export const { getuid, geteuid, getgid, getegid } = native;

/** As in Node, the effective group is among them. */
export function getgroups(): number[] {
  return [...new Set([...native.supplementaryGroups(), getegid()])];
}

/** What this runtime has, by Node's names. */
export const features = {
  inspector: false,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: true,
  tls_sni: true,
  tls_ocsp: false,
  tls: true,
  openssl_is_boringssl: false,
  cached_builtins: false,
  require_module: true,
  typescript: "transform",
};
