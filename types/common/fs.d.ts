// node:fs: its classes and options, and the sync and callback forms. fs-promises.d.ts has the third form.

declare module "node:fs" {
  import { EventEmitter } from "node:events";
  import { Readable, Writable } from "node:stream";

  type PathLike = string | Uint8Array | URL;
  type PathOrFileDescriptor = PathLike | number;
  type OpenMode = string | number;
  /** A number, or octal digits. */
  type Mode = string | number;
  /** A date, or seconds since 1970. */
  type TimeLike = string | number | Date;
  type Data = string | ArrayBufferView;
  type Position = number | bigint | null;
  type Callback<Results extends unknown[] = []> = (error: NodeJS.ErrnoException | null, ...results: Results) => void;

  interface Abortable {
    signal?: AbortSignal;
  }

  type Encoded<More = object> = BufferEncoding | null | ({ encoding?: BufferEncoding | null } & More);
  type ReadFileOptions = Encoded<Abortable & { flag?: OpenMode }>;
  type WriteFileOptions = Encoded<Abortable & { flag?: OpenMode; mode?: Mode; flush?: boolean }>;
  type NameOptions = BufferEncoding | "buffer" | null | { encoding?: BufferEncoding | "buffer" | null };
  type ReaddirOptions = NameOptions | (Extract<NameOptions, object> & { withFileTypes?: boolean; recursive?: boolean });
  type StatOptions = Abortable & { bigint?: boolean; throwIfNoEntry?: boolean };
  type MakeDirectoryOptions = { recursive?: boolean; mode?: Mode };
  type RmOptions = { recursive?: boolean; force?: boolean; maxRetries?: number; retryDelay?: number };
  type OpenDirOptions = { encoding?: BufferEncoding; bufferSize?: number; recursive?: boolean };
  type Range = { offset?: number; length?: number; position?: Position };
  type RangeArguments = [range?: Range] | [offset: number, length: number, position?: Position];

  type CopySwitch = "dereference" | "errorOnExist" | "force" | "preserveTimestamps" | "recursive" | "verbatimSymlinks";
  interface CopyOptions<Answer = boolean | Promise<boolean>> extends Partial<Record<CopySwitch, boolean>> {
    mode?: number;
    filter?(from: string, to: string): Answer;
  }

  type Match<Typed> = Typed extends true ? Dirent : string;
  interface GlobOptions<Typed extends boolean> {
    cwd?: string | URL;
    followSymlinks?: boolean;
    withFileTypes?: Typed;
    exclude?: readonly string[] | ((match: Match<NoInfer<Typed>>) => boolean);
  }

  type Ignored = string | RegExp | ((name: string) => boolean);
  interface WatchOptions extends Abortable {
    encoding?: BufferEncoding | "buffer";
    persistent?: boolean;
    recursive?: boolean;
    ignore?: Ignored | Ignored[];
    throwIfNoEntry?: boolean;
  }

  // What each kind of result is, given the options.
  type Contents<Options> = Options extends BufferEncoding | { encoding: BufferEncoding } ? string : Buffer;
  type Name<Options> = Options extends "buffer" | { encoding: "buffer" } ? Buffer : string;
  type Entry<Options> = Options extends { withFileTypes: true } ? Dirent<Name<Options>> : Name<Options>;
  type Status<Options> =
    | (Options extends { bigint: true } ? BigIntStats : Stats)
    | (Options extends { throwIfNoEntry: false } ? undefined : never);
  type StatsFs<Options = object> = Record<
    "type" | "bsize" | "frsize" | "blocks" | "bfree" | "bavail" | "files" | "ffree",
    Options extends { bigint: true } ? bigint : number
  >;

  type Kind = "File" | "Directory" | "SymbolicLink" | "FIFO" | "Socket" | "BlockDevice" | "CharacterDevice";
  type KindTests = Record<`is${Kind}`, () => boolean>;
  type Time = "atime" | "mtime" | "ctime" | "birthtime";
  type Figure = "dev" | "ino" | "mode" | "nlink" | "uid" | "gid" | "rdev" | "size" | "blksize" | "blocks";

  interface Stats extends KindTests, Record<Figure | `${Time}Ms`, number>, Record<Time, Date> {}
  class Stats {
    private constructor();
  }
  interface BigIntStats extends KindTests, Record<Figure | `${Time}${"Ms" | "Ns"}`, bigint>, Record<Time, Date> {}

  interface Dirent extends KindTests {}
  class Dirent<Text = string> {
    private constructor();
    name: Text;
    parentPath: string;
  }

  interface Dir extends AsyncIterable<Dirent>, Disposable, AsyncDisposable {}
  class Dir {
    private constructor();
    readonly path: string;
    read(): Promise<Dirent | null>;
    read(done: Callback<[entry: Dirent | null]>): void;
    readSync(): Dirent | null;
    close(): Promise<void>;
    close(done: Callback): void;
    closeSync(): void;
  }

  interface StreamOptions extends Abortable {
    flags?: OpenMode;
    encoding?: BufferEncoding;
    fd?: number | import("node:fs/promises").FileHandle;
    mode?: Mode;
    autoClose?: boolean;
    emitClose?: boolean;
    start?: number;
    highWaterMark?: number;
  }
  type ReadStreamOptions = BufferEncoding | (StreamOptions & { end?: number });
  type WriteStreamOptions = BufferEncoding | (StreamOptions & { flush?: boolean });

  class ReadStream extends Readable {
    path: string | Buffer;
    readonly pending: boolean;
    readonly bytesRead: number;
    close(done?: Callback): void;
  }

  class WriteStream extends Writable {
    path: string | Buffer;
    readonly pending: boolean;
    readonly bytesWritten: number;
    close(done?: Callback): void;
  }

  interface Utf8StreamOptions
    extends Partial<Record<"append" | "fsync" | "mkdir" | "sync", boolean>>,
      Partial<Record<"fd" | "maxLength" | "maxWrite" | "minLength" | "periodicFlush", number>> {
    dest?: string;
    mode?: Mode;
    contentMode?: "utf8" | "buffer";
    retryEAGAIN?(error: Error, size: number, sizeOfRest: number): boolean;
  }

  interface Utf8Stream extends Disposable {}
  class Utf8Stream extends EventEmitter {
    constructor(options: Utf8StreamOptions);
    readonly fd: number;
    readonly file: string | null;
    readonly writing: boolean;
    write(data: string | Buffer): boolean;
    flush(done?: Callback): void;
    flushSync(): void;
    reopen(file?: string): void;
    end(): void;
    destroy(): void;
  }

  interface FSWatcher extends EventEmitter, NodeJS.RefCounted {
    close(): void;
  }
  interface StatWatcher extends EventEmitter, NodeJS.RefCounted {}
  type WatchListener<Text = string> = (type: "rename" | "change", name: Text) => void;
  type StatsListener<Figures = Stats> = (current: Figures, previous: Figures) => void;

  /** The callback form of a sync function whose result does not depend on its options. */
  type Later<Now extends (...args: never[]) => unknown> = (
    ...args: [...Prefixes<Parameters<Now>>, done: Callback<[result: ReturnType<Now>]>]
  ) => void;
  /** Each list of arguments that it may be called with, none of them optional. No function here has more than four. */
  type Prefixes<Args extends unknown[]> =
    Extract<[] | [Args[0]] | [Args[0], Args[1]] | [Args[0], Args[1], Args[2]], Args> | Required<Args>;

  function accessSync(path: PathLike, mode?: number): void;
  function appendFileSync(file: PathOrFileDescriptor, data: Data, options?: WriteFileOptions): void;
  function chmodSync(path: PathLike, mode: Mode): void;
  function chownSync(path: PathLike, uid: number, gid: number): void;
  function closeSync(fd: number): void;
  function copyFileSync(from: PathLike, to: PathLike, mode?: number): void;
  function cpSync(from: PathLike, to: PathLike, options?: CopyOptions<boolean>): void;
  function existsSync(path: PathLike): boolean;
  function fchmodSync(fd: number, mode: Mode): void;
  function fchownSync(fd: number, uid: number, gid: number): void;
  function fdatasyncSync(fd: number): void;
  function fstatSync<const Options extends StatOptions = object>(fd: number, options?: Options): Status<Options>;
  function fsyncSync(fd: number): void;
  function ftruncateSync(fd: number, length?: number): void;
  function futimesSync(fd: number, atime: TimeLike, mtime: TimeLike): void;
  function globSync<Typed extends boolean = false>(
    patterns: string | readonly string[],
    options?: GlobOptions<Typed>,
  ): Match<Typed>[];
  function linkSync(existing: PathLike, path: PathLike): void;
  function mkdirSync(path: PathLike, options?: Mode | MakeDirectoryOptions): string | undefined;
  function mkdtempSync<const Options extends NameOptions = null>(prefix: PathLike, options?: Options): Name<Options>;
  function mkdtempDisposableSync(prefix: PathLike): Disposable & { path: string; remove(): void };
  function opendirSync(path: PathLike, options?: OpenDirOptions): Dir;
  function openSync(path: PathLike, flags?: OpenMode, mode?: Mode): number;
  function readdirSync<const Options extends ReaddirOptions = null>(
    path: PathLike,
    options?: Options,
  ): Entry<Options>[];
  function readFileSync<const Options extends ReadFileOptions = null>(
    file: PathOrFileDescriptor,
    options?: Options,
  ): Contents<Options>;
  function readlinkSync<const Options extends NameOptions = null>(path: PathLike, options?: Options): Name<Options>;
  function readSync(fd: number, buffer: ArrayBufferView, ...range: RangeArguments): number;
  function readvSync(fd: number, buffers: readonly ArrayBufferView[], position?: number | null): number;
  function renameSync(from: PathLike, to: PathLike): void;
  function rmdirSync(path: PathLike): void;
  function rmSync(path: PathLike, options?: RmOptions): void;
  function statfsSync<const Options extends StatOptions = object>(path: PathLike, options?: Options): StatsFs<Options>;
  function statSync<const Options extends StatOptions = object>(path: PathLike, options?: Options): Status<Options>;
  function symlinkSync(target: PathLike, path: PathLike, type?: "dir" | "file" | "junction" | null): void;
  function truncateSync(path: PathLike, length?: number): void;
  function unlinkSync(path: PathLike): void;
  function utimesSync(path: PathLike, atime: TimeLike, mtime: TimeLike): void;
  function writeFileSync(file: PathOrFileDescriptor, data: Data, options?: WriteFileOptions): void;
  function writeSync(fd: number, buffer: ArrayBufferView, ...range: RangeArguments): number;
  function writeSync(fd: number, text: string, position?: number | null, encoding?: BufferEncoding): number;
  function writevSync(fd: number, buffers: readonly ArrayBufferView[], position?: number | null): number;
  const lchownSync: typeof chownSync;
  const lstatSync: typeof statSync;
  const lutimesSync: typeof utimesSync;
  const realpathSync: typeof readlinkSync & { native: typeof readlinkSync };

  const access: Later<typeof accessSync>;
  const appendFile: Later<typeof appendFileSync>;
  const chmod: Later<typeof chmodSync>;
  const chown: Later<typeof chownSync>;
  const copyFile: Later<typeof copyFileSync>;
  const cp: Later<(from: PathLike, to: PathLike, options?: CopyOptions) => void>;
  const fchmod: Later<typeof fchmodSync>;
  const fchown: Later<typeof fchownSync>;
  const fdatasync: Later<typeof fdatasyncSync>;
  const fsync: Later<typeof fsyncSync>;
  const ftruncate: Later<typeof ftruncateSync>;
  const futimes: Later<typeof futimesSync>;
  const lchown: typeof chown;
  const link: Later<typeof linkSync>;
  const lstat: typeof stat;
  const lutimes: typeof utimes;
  const mkdir: Later<typeof mkdirSync>;
  const mkdtemp: typeof readlink;
  const open: Later<typeof openSync>;
  const opendir: Later<typeof opendirSync>;
  const readv: Later<typeof readvSync>;
  const realpath: typeof readlink & { native: typeof readlink };
  const rename: Later<typeof renameSync>;
  const rm: Later<typeof rmSync>;
  const rmdir: Later<typeof rmdirSync>;
  const statfs: Later<(path: PathLike) => StatsFs>;
  const symlink: Later<typeof symlinkSync>;
  const truncate: Later<typeof truncateSync>;
  const unlink: Later<typeof unlinkSync>;
  const utimes: Later<typeof utimesSync>;
  const writeFile: Later<typeof writeFileSync>;
  const writev: Later<typeof writevSync>;

  function close(fd: number, done?: Callback): void;
  function fstat(fd: number, done: Callback<[stats: Stats]>): void;
  function fstat<const Options extends StatOptions>(
    fd: number,
    options: Options,
    done: Callback<[Status<Options>]>,
  ): void;
  function glob(patterns: string | readonly string[], done: Callback<[paths: string[]]>): void;
  function glob<Typed extends boolean = false>(
    patterns: string | readonly string[],
    options: GlobOptions<Typed>,
    done: Callback<[Match<Typed>[]]>,
  ): void;
  function readdir(path: PathLike, done: Callback<[names: string[]]>): void;
  function readdir<const Options extends ReaddirOptions>(
    path: PathLike,
    options: Options,
    done: Callback<[Entry<Options>[]]>,
  ): void;
  function readFile(file: PathOrFileDescriptor, done: Callback<[contents: Buffer]>): void;
  function readFile<const Options extends ReadFileOptions>(
    file: PathOrFileDescriptor,
    options: Options,
    done: Callback<[Contents<Options>]>,
  ): void;
  function readlink(path: PathLike, done: Callback<[path: string]>): void;
  function readlink<const Options extends NameOptions>(
    path: PathLike,
    options: Options,
    done: Callback<[Name<Options>]>,
  ): void;
  function stat(path: PathLike, done: Callback<[stats: Stats]>): void;
  function stat<const Options extends StatOptions>(
    path: PathLike,
    options: Options,
    done: Callback<[Status<Options>]>,
  ): void;

  type Transferred<Given> = Callback<[count: number, given: Given]>;
  function read(fd: number, done: Transferred<Buffer>): void;
  function read<View extends ArrayBufferView>(fd: number, buffer: View, done: Transferred<View>): void;
  function read<View extends ArrayBufferView>(fd: number, buffer: View, range: Range, done: Transferred<View>): void;
  function read<View extends ArrayBufferView>(
    fd: number,
    buffer: View,
    offset: number,
    length: number,
    position: Position,
    done: Transferred<View>,
  ): void;
  const write: typeof read & Later<(fd: number, text: string, at?: number | null, encoding?: BufferEncoding) => number>;

  function createReadStream(path: PathLike, options?: ReadStreamOptions): ReadStream;
  function createWriteStream(path: PathLike, options?: WriteStreamOptions): WriteStream;
  /** Reads the whole file at once. */
  function openAsBlob(path: PathLike, options?: { type?: string }): Promise<Blob>;

  function watch(path: PathLike, listener?: WatchListener): FSWatcher;
  function watch<const Options extends WatchOptions | BufferEncoding | "buffer">(
    path: PathLike,
    options: Options,
    listener?: WatchListener<Name<Options>>,
  ): FSWatcher;
  /** Polls on the script's clock, every 5007 ms unless `interval` says otherwise. */
  function watchFile(path: PathLike, listener: StatsListener): StatWatcher;
  function watchFile<const Options extends { interval?: number; persistent?: boolean; bigint?: boolean }>(
    path: PathLike,
    options: Options,
    listener: StatsListener<Status<Options>>,
  ): StatWatcher;
  function unwatchFile(path: PathLike, listener?: StatsListener<never>): void;

  const constants: Readonly<Record<`${"F" | "R" | "W" | "X"}_OK` | `${"O" | "S" | "COPYFILE"}_${string}`, number>>;
  const promises: typeof import("node:fs/promises");
}
