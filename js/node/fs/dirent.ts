// The entries of a folder.
import defer * as buffers from "../buffer/buffer.ts";
import defer * as paths from "../path.ts";
import { type Encoded, encodeName, type Options, type Path } from "./arguments.ts";
import { constants } from "./constants.ts";
import type { FileKind } from "./stats.ts";

const TYPE = Symbol("type");
const SLASH = 0x2f;
const ZERO = 0x30;

export class Dirent implements FileKind {
  declare name: Encoded;
  declare parentPath: Path;
  declare [TYPE]: number;

  constructor(name: Encoded, type: number, parentPath: Path) {
    this.name = name;
    this.parentPath = parentPath;
    this[TYPE] = type;
  }

  isDirectory(): boolean {
    return this[TYPE] === constants.UV_DIRENT_DIR;
  }

  isFile(): boolean {
    return this[TYPE] === constants.UV_DIRENT_FILE;
  }

  isBlockDevice(): boolean {
    return this[TYPE] === constants.UV_DIRENT_BLOCK;
  }

  isCharacterDevice(): boolean {
    return this[TYPE] === constants.UV_DIRENT_CHAR;
  }

  isSymbolicLink(): boolean {
    return this[TYPE] === constants.UV_DIRENT_LINK;
  }

  isFIFO(): boolean {
    return this[TYPE] === constants.UV_DIRENT_FIFO;
  }

  isSocket(): boolean {
    return this[TYPE] === constants.UV_DIRENT_SOCKET;
  }
}

/** The questions, in the order of the types that they ask about. */
const QUESTIONS = [
  "isFile",
  "isDirectory",
  "isSymbolicLink",
  "isFIFO",
  "isSocket",
  "isCharacterDevice",
  "isBlockDevice",
] as const;

export function typeOf(file: FileKind): number {
  return QUESTIONS.findIndex((question) => file[question]()) + 1;
}

/** An entry whose name is as C++ gave it: text, or else bytes. */
export interface Listed {
  name: Path;
  type: number;
}

/** src/files/folders.hpp has the form of a listing. */
export function parseListing(listing: string | Uint8Array): Listed[] {
  const entries: Listed[] = [];
  for (let start = 0; start < listing.length; ) {
    const isText = typeof listing === "string";
    const end = isText ? listing.indexOf("/", start) : listing.indexOf(SLASH, start);
    const type = (isText ? listing.charCodeAt(start) : listing[start]) - ZERO;
    entries.push({ name: listing.slice(start + 1, end), type });
    start = end + 1;
  }
  return entries;
}

export function direntOf({ name, type }: Listed, parentPath: Path, encoding: Options["encoding"]): Dirent {
  return new Dirent(encodeName(name, encoding), type, parentPath);
}

/** For a folder's path that is normal already, and a name from its listing. It is much quicker than joinPaths(). */
export function appendName(folder: string, name: string): string {
  if (folder === ".") return name;
  return folder === "/" ? folder + name : `${folder}/${name}`;
}

/** A name that is not UTF-8 keeps its bytes. */
export function joinPaths(folder: Path, name: Path): Path {
  if (typeof folder === "string" && typeof name === "string") return paths.default.join(folder, name);
  const { Buffer } = buffers;
  const start = Buffer.from(folder);
  const slash = start.length === 0 || start.at(-1) === SLASH ? "" : "/";
  return Buffer.concat([start, Buffer.from(slash), Buffer.from(name)]);
}
