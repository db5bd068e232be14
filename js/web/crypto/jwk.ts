// HMAC keys as JSON Web Keys (RFC 7517).
import { isObject } from "../webidl.ts";
import { webError } from "./algorithms.ts";
import type { WebKey } from "./arguments.ts";
import type { KeyPlan } from "./key.ts";

/** SHA-3 has no name here. */
function nameFor(hash: string | undefined): string | undefined {
  return hash?.startsWith("SHA-") ? `HS${hash.slice(4)}` : undefined;
}

export function toJwk({ bytes, algorithm, extractable, usages }: WebKey): object {
  const alg = nameFor(algorithm.hash?.name);
  const k = bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  return { key_ops: [...usages], ext: extractable, ...(alg && { alg }), kty: "oct", k };
}

function demand(isSound: boolean, problem: string): void {
  if (!isSound) throw webError("DataError", problem);
}

/** The key's bytes, if what it says of itself allows the plan. */
export function fromJwk(jwk: unknown, plan: KeyPlan): Uint8Array {
  const { kty, k, use, key_ops, ext, alg } = (isObject(jwk) ? jwk : {}) as Record<string, unknown>;
  demand(kty !== undefined, "Invalid keyData");
  demand(kty === "oct", 'Invalid JWK "kty" Parameter');
  demand(typeof k === "string", "Invalid keyData");
  demand(use === undefined || use === "sig", 'Invalid JWK "use" Parameter');
  if (key_ops !== undefined) {
    const allowed = Array.from(key_ops as Iterable<unknown>);
    demand(new Set(allowed).size === allowed.length, "Duplicate key operation");
    demand(
      plan.usages.every((usage) => allowed.includes(usage)),
      "Key operations and usage mismatch",
    );
  }
  demand(ext !== false || !plan.extractable, 'JWK "ext" Parameter and extractable mismatch');
  const expected = nameFor(plan.hash);
  demand(!alg || !expected || alg === expected, 'JWK "alg" does not match the requested algorithm');
  try {
    return Uint8Array.fromBase64((k as string).replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    throw webError("DataError", "Invalid keyData");
  }
}
