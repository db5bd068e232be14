import { codedError } from "../core/internal/errors.ts";
import { create, defineHidden } from "../core/internal/primordials.ts";
import { defineConstant, defineInterface, isObject } from "./webidl.ts";

/** Web IDL's legacy constants and the names that have them, in order of code from 1. */
const LEGACY_CODES: [constant: string, name?: string][] = [
  ["INDEX_SIZE_ERR", "IndexSizeError"],
  ["DOMSTRING_SIZE_ERR"],
  ["HIERARCHY_REQUEST_ERR", "HierarchyRequestError"],
  ["WRONG_DOCUMENT_ERR", "WrongDocumentError"],
  ["INVALID_CHARACTER_ERR", "InvalidCharacterError"],
  ["NO_DATA_ALLOWED_ERR"],
  ["NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"],
  ["NOT_FOUND_ERR", "NotFoundError"],
  ["NOT_SUPPORTED_ERR", "NotSupportedError"],
  ["INUSE_ATTRIBUTE_ERR", "InUseAttributeError"],
  ["INVALID_STATE_ERR", "InvalidStateError"],
  ["SYNTAX_ERR", "SyntaxError"],
  ["INVALID_MODIFICATION_ERR", "InvalidModificationError"],
  ["NAMESPACE_ERR", "NamespaceError"],
  ["INVALID_ACCESS_ERR", "InvalidAccessError"],
  ["VALIDATION_ERR"],
  ["TYPE_MISMATCH_ERR", "TypeMismatchError"],
  ["SECURITY_ERR", "SecurityError"],
  ["NETWORK_ERR", "NetworkError"],
  ["ABORT_ERR", "AbortError"],
  ["URL_MISMATCH_ERR", "URLMismatchError"],
  ["QUOTA_EXCEEDED_ERR", "QuotaExceededError"],
  ["TIMEOUT_ERR", "TimeoutError"],
  ["INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"],
  ["DATA_CLONE_ERR", "DataCloneError"],
];
const codeOfName: Record<string, number | undefined> = create(null);

export class DOMException extends Error {
  readonly #message: string;
  readonly #name: string;

  constructor(message: unknown = "", options: string | { name?: unknown; cause?: unknown } = "Error") {
    super();
    this.#message = `${message}`;
    if (isObject(options)) {
      this.#name = "name" in options ? `${options.name}` : "Error";
      if ("cause" in options) defineHidden(this, "cause", options.cause);
    } else {
      this.#name = `${options}`;
    }
  }

  static #check(value: unknown): DOMException {
    if (isObject(value) && #name in value) return value;
    throw codedError(TypeError, "ERR_INVALID_THIS", 'Value of "this" must be of DOMException');
  }

  override get name(): string {
    return DOMException.#check(this).#name;
  }

  override get message(): string {
    return DOMException.#check(this).#message;
  }

  get code(): number {
    return codeOfName[DOMException.#check(this).#name] ?? 0;
  }
}
defineInterface(DOMException, "DOMException");

for (let code = 1; code <= LEGACY_CODES.length; code++) {
  const { 0: constant, 1: name } = LEGACY_CODES[code - 1];
  defineConstant(DOMException, constant, code);
  defineConstant(DOMException.prototype, constant, code);
  if (name !== undefined) codeOfName[name] = code;
}
