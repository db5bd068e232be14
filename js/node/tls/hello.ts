// What a client asks for in its first message, a name (SNI) and protocols (ALPN), and how a server answers.
import type { TlsSession } from "native:tls";
import { codedError } from "../../core/internal/errors.ts";
import { adoptAsBuffer, Buffer } from "../buffer/buffer.ts";
import { Credentials } from "./context.ts";
import { bytesOf } from "./settings.ts";
import type { TLSSocket } from "./socket.ts";

export interface HelloOptions {
  ALPNProtocols?: unknown;
  ALPNCallback?(this: TLSSocket, offer: { servername: string | false; protocols: string[] }): string | undefined;
  SNICallback?(this: TLSSocket, servername: string, answer: (error?: Error | null, context?: unknown) => void): void;
  requestCert?: unknown;
}

/** Each extension starts with its length. That of names then has the kind and the length of its only one. */
const LIST_START = 2;
const NAME_START = 5;
const MAX_PROTOCOL_BYTES = 255;

/** As on the wire, where each name follows a byte that has its length. */
export function encodeProtocols(protocols: unknown): Buffer | undefined {
  if (ArrayBuffer.isView(protocols)) return Buffer.from(bytesOf(protocols, "protocols"));
  if (!Array.isArray(protocols)) return undefined;
  const parts = protocols.flatMap((protocol, index) => {
    const bytes = Buffer.from(protocol);
    if (bytes.length <= MAX_PROTOCOL_BYTES) return [Uint8Array.of(bytes.length), bytes];
    const problem = `The byte length of the protocol at index ${index} exceeds the maximum length.`;
    throw codedError(RangeError, "ERR_OUT_OF_RANGE", `${problem} It must be <= 255. Received ${bytes.length}`);
  });
  return Buffer.concat(parts);
}

/** A list that is malformed does no harm here, and OpenSSL refuses it when the handshake goes on. */
function decodeProtocols(list: Buffer): string[] {
  const protocols: string[] = [];
  for (let at = 0; at < list.length; at += 1 + list[at])
    protocols.push(list.toString("latin1", at + 1, at + 1 + list[at]));
  return protocols;
}

/** Undefined if the server has no opinion, and empty if it speaks none of them. */
function chooseProtocol(socket: TLSSocket, options: HelloOptions, protocols: string[]): string | undefined {
  if (protocols.length === 0) return undefined;
  if (!options.ALPNCallback) {
    const spoken = encodeProtocols(options.ALPNProtocols);
    if (!spoken?.length) return undefined;
    return decodeProtocols(spoken).find((protocol) => protocols.includes(protocol)) ?? "";
  }
  const chosen = options.ALPNCallback.call(socket, {
    servername: socket.servername ?? false,
    protocols: [...protocols],
  });
  if (chosen === undefined || protocols.includes(chosen)) return chosen ?? "";
  const problem = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols`;
  throw codedError(TypeError, "ERR_TLS_ALPN_CALLBACK_INVALID_RESULT", `${problem} (${protocols.join(", ")})`);
}

export function answerHello(
  socket: TLSSocket,
  session: TlsSession,
  options: HelloOptions,
  usual: Credentials,
  goOn: () => void,
): void {
  const [names, offer] = session.hello().map(adoptAsBuffer);
  const name = names.toString("latin1", NAME_START);
  socket.servername = name || false;
  let hasAnswered = false;

  function answer(error?: Error | null, context?: unknown): void {
    const problem = hasAnswered ? codedError(Error, "ERR_MULTIPLE_CALLBACK", "Callback called multiple times") : error;
    hasAnswered = true;
    if (problem) socket.destroy(problem);
    if (socket.destroyed) return;
    try {
      if (context) session.switchContext(Credentials.nativeOf(Credentials.of(context), !!options.requestCert));
      const protocol = chooseProtocol(socket, options, decodeProtocols(offer.subarray(LIST_START)));
      // A client whose certificate was good for one name must not resume that session under another.
      const scope = JSON.stringify([usual.sessionIdContext, name]);
      session.answerHello(scope, protocol === undefined ? undefined : Buffer.from(protocol, "latin1"));
    } catch (thrown) {
      socket.destroy(thrown as Error);
      return;
    }
    goOn();
  }

  if (name !== "" && options.SNICallback) options.SNICallback.call(socket, name, answer);
  else answer();
}
