// What stat() and statfs() give.
import { keepFiguresIn, mostFigures } from "native:files";
import { codedError } from "../../core/internal/errors.ts";
import { constants } from "./constants.ts";

keepFiguresIn(new Float64Array(2 * mostFigures));

const TIMES = ["atime", "mtime", "ctime", "birthtime"] as const;
const ATIME_NS = Symbol("partialAtimeNs");
const MTIME_NS = Symbol("partialMtimeNs");
const CTIME_NS = Symbol("partialCtimeNs");
const BIRTHTIME_NS = Symbol("kPartialBirthtimeNs");
const NANOSECONDS = { atime: ATIME_NS, mtime: MTIME_NS, ctime: CTIME_NS, birthtime: BIRTHTIME_NS } as const;

type Time = (typeof TIMES)[number];

/** The seven questions that both Stats and Dirent answer. */
export interface FileKind {
  isDirectory(): boolean;
  isFile(): boolean;
  isBlockDevice(): boolean;
  isCharacterDevice(): boolean;
  isSymbolicLink(): boolean;
  isFIFO(): boolean;
  isSocket(): boolean;
}

class StatsBase<Figure extends number | bigint> implements FileKind {
  declare dev: Figure;
  declare mode: Figure;
  declare nlink: Figure;
  declare uid: Figure;
  declare gid: Figure;
  declare rdev: Figure;
  declare blksize: Figure;
  declare ino: Figure;
  declare size: Figure;
  declare blocks: Figure;
  declare atimeMs: Figure;
  declare mtimeMs: Figure;
  declare ctimeMs: Figure;
  declare birthtimeMs: Figure;
  declare atime: Date;
  declare mtime: Date;

  constructor(figures: ArrayLike<Figure>) {
    this.dev = figures[0];
    this.mode = figures[1];
    this.nlink = figures[2];
    this.uid = figures[3];
    this.gid = figures[4];
    this.rdev = figures[5];
    this.blksize = figures[6];
    this.ino = figures[7];
    this.size = figures[8];
    this.blocks = figures[9];
  }

  _checkModeProperty(kind: number): boolean {
    return (Number(this.mode) & constants.S_IFMT) === kind;
  }

  isDirectory(): boolean {
    return this._checkModeProperty(constants.S_IFDIR);
  }

  isFile(): boolean {
    return this._checkModeProperty(constants.S_IFREG);
  }

  isBlockDevice(): boolean {
    return this._checkModeProperty(constants.S_IFBLK);
  }

  isCharacterDevice(): boolean {
    return this._checkModeProperty(constants.S_IFCHR);
  }

  isSymbolicLink(): boolean {
    return this._checkModeProperty(constants.S_IFLNK);
  }

  isFIFO(): boolean {
    return this._checkModeProperty(constants.S_IFIFO);
  }

  isSocket(): boolean {
    return this._checkModeProperty(constants.S_IFSOCK);
  }
}

export class Stats extends StatsBase<number> {
  declare [ATIME_NS]: number;
  declare [MTIME_NS]: number;
  declare [CTIME_NS]: number;
  declare [BIRTHTIME_NS]: number;

  /** Takes the figures in one array or, from a script, one by one. Each time is two: seconds and nanoseconds. */
  constructor(first?: Float64Array | number, ...others: number[]) {
    const figures = typeof first === "object" ? first : [first as number, ...others];
    super(figures);
    this.atimeMs = figures[10] * 1e3 + figures[11] / 1e6;
    this.mtimeMs = figures[12] * 1e3 + figures[13] / 1e6;
    this.ctimeMs = figures[14] * 1e3 + figures[15] / 1e6;
    this.birthtimeMs = figures[16] * 1e3 + figures[17] / 1e6;
    this[ATIME_NS] = figures[11];
    this[MTIME_NS] = figures[13];
    this[CTIME_NS] = figures[15];
    this[BIRTHTIME_NS] = figures[17];
  }
}

export class BigIntStats extends StatsBase<bigint> {
  declare atimeNs: bigint;
  declare mtimeNs: bigint;
  declare ctimeNs: bigint;
  declare birthtimeNs: bigint;

  constructor(figures: bigint[]) {
    super(figures);
    const nanoseconds = TIMES.map((_, index) => figures[10 + 2 * index] * 1_000_000_000n + figures[11 + 2 * index]);
    for (const [index, time] of TIMES.entries()) this[`${time}Ms`] = nanoseconds[index] / 1_000_000n;
    for (const [index, time] of TIMES.entries()) this[`${time}Ns`] = nanoseconds[index];
  }
}

export type AnyStats = Stats | BigIntStats;

function instantOf(stats: AnyStats, time: Time): unknown {
  const { Temporal } = globalThis as { Temporal?: { Instant: new (nanoseconds: bigint) => unknown } };
  if (Temporal === undefined)
    throw codedError(Error, "ERR_NO_TEMPORAL", "Temporal is not supported in this environment");
  if (stats instanceof BigIntStats) return new Temporal.Instant(stats[`${time}Ns`]);
  const seconds = BigInt(Math.floor(stats[`${time}Ms`] / 1e3));
  return new Temporal.Instant(seconds * 1_000_000_000n + BigInt(stats[NANOSECONDS[time]]));
}

/** It is made when first read, and is then the object's own. */
function defineDerived(name: string, derive: (stats: AnyStats) => unknown): void {
  function set(this: AnyStats, value: unknown): void {
    Reflect.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }
  function get(this: AnyStats): unknown {
    const value = derive(this);
    set.call(this, value);
    return value;
  }
  for (const { prototype } of [Stats, BigIntStats]) {
    Object.defineProperty(prototype, name, { get, set, enumerable: true, configurable: true });
  }
}

for (const time of TIMES) defineDerived(time, (stats) => new Date(Math.round(Number(stats[`${time}Ms`]))));
for (const time of TIMES) defineDerived(`${time}Instant`, (stats) => instantOf(stats, time));

function exactFigures(figures: Float64Array): bigint[] {
  return Array.from(
    { length: mostFigures },
    (_, index) => BigInt(figures[index]) + BigInt(figures[mostFigures + index]),
  );
}

export function statsFrom(figures: Float64Array, bigint: unknown): AnyStats {
  return bigint === true ? new BigIntStats(exactFigures(figures)) : new Stats(figures);
}

const FILE_SYSTEM_FIGURES = ["type", "bsize", "frsize", "blocks", "bfree", "bavail", "files", "ffree"];

export class StatFs {
  [figure: string]: number | bigint;

  constructor(given: Float64Array, bigint: unknown) {
    const figures = bigint === true ? exactFigures(given) : given;
    for (const [index, name] of FILE_SYSTEM_FIGURES.entries()) this[name] = figures[index];
  }
}
