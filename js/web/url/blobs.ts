// The blobs that URL.createObjectURL() has given addresses to.
import { invalidArgType } from "../../core/internal/errors.ts";
import { type Blob, isBlob } from "../blob.ts";

const blobs = new Map<string, Blob>();

export function register(blob: unknown): string {
  if (!isBlob(blob)) throw invalidArgType("obj", "an instance of Blob", blob);
  const url = `blob:nodedata:${builtin("node/crypto/random").randomUUID()}`;
  blobs.set(url, blob);
  return url;
}

export function revoke(url: unknown): void {
  blobs.delete(`${url}`);
}

export function resolve(url: unknown): Blob | undefined {
  return blobs.get(`${url}`.split("#", 1)[0]);
}
