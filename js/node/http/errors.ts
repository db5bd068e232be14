// The errors of node:http.
import { type CodedError, codedError, quietlyCodedError } from "../../core/internal/errors.ts";

export function headersSent(action: string): CodedError {
  return codedError(Error, "ERR_HTTP_HEADERS_SENT", `Cannot ${action} headers after they are sent to the client`);
}

export function invalidToken(role: string, token: unknown): CodedError {
  return codedError(TypeError, "ERR_INVALID_HTTP_TOKEN", `${role} must be a valid HTTP token ["${String(token)}"]`);
}

export function invalidCharacter(place: string, name?: string): CodedError {
  const field = name === undefined ? "" : ` ["${name}"]`;
  return codedError(TypeError, "ERR_INVALID_CHAR", `Invalid character in ${place}${field}`);
}

export function missingValue(name: string): CodedError {
  return codedError(TypeError, "ERR_HTTP_INVALID_HEADER_VALUE", `Invalid value "undefined" for header "${name}"`);
}

export function invalidStatus(status: unknown): CodedError {
  return codedError(RangeError, "ERR_HTTP_INVALID_STATUS_CODE", `Invalid status code: ${String(status)}`);
}

export function trailersNeedChunks(): CodedError {
  return codedError(Error, "ERR_HTTP_TRAILER_INVALID", "Trailers are invalid with this transfer encoding");
}

export function lengthMismatch(actual: number, promised: number): CodedError {
  const message = `Response body's content-length of ${actual} byte(s) does not match the content-length of ${promised} byte(s) set in header`;
  return codedError(Error, "ERR_HTTP_CONTENT_LENGTH_MISMATCH", message);
}

export function bodyNotAllowed(): CodedError {
  const message = "Adding content for this request method or response status is not allowed.";
  return codedError(Error, "ERR_HTTP_BODY_NOT_ALLOWED", message);
}

export function socketAssigned(): CodedError {
  return codedError(Error, "ERR_HTTP_SOCKET_ASSIGNED", "ServerResponse has an already assigned socket");
}

export function socketEncoding(): CodedError {
  const message = "Changing the socket encoding is not allowed per RFC7230 Section 3.";
  return codedError(Error, "ERR_HTTP_SOCKET_ENCODING", message);
}

export function requestTimeout(): CodedError {
  return codedError(Error, "ERR_HTTP_REQUEST_TIMEOUT", "Request timeout");
}

export function unescapedPath(): CodedError {
  return codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
}

export function wrongProtocol(given: string, expected: string): CodedError {
  return codedError(TypeError, "ERR_INVALID_PROTOCOL", `Protocol "${given}" not supported. Expected "${expected}"`);
}

/** The peer left in the middle of a message. */
export function aborted(): CodedError {
  return quietlyCodedError(Error, "ECONNRESET", "aborted");
}

/** The server left before it answered. */
export function hangUp(): CodedError {
  return quietlyCodedError(Error, "ECONNRESET", "socket hang up");
}
