declare module "node:fs/promises" {
  import type * as fs from "node:fs";

  type Promised<Now extends (...args: never[]) => unknown> = (...args: Parameters<Now>) => Promise<ReturnType<Now>>;
  type Source = fs.Data | Iterable<fs.Data> | AsyncIterable<fs.Data>;
  type EventEmitter = import("node:events");

  interface FileHandle extends EventEmitter, AsyncDisposable {
    /** -1 once it is closed. */
    readonly fd: number;
    appendFile(data: Source, options?: fs.WriteFileOptions): Promise<void>;
    chmod(mode: fs.Mode): Promise<void>;
    chown(uid: number, gid: number): Promise<void>;
    /** Waits for the operations that are under way. */
    close(): Promise<void>;
    createReadStream(options?: Exclude<fs.ReadStreamOptions, string>): fs.ReadStream;
    createWriteStream(options?: Exclude<fs.WriteStreamOptions, string>): fs.WriteStream;
    datasync(): Promise<void>;
    read<View extends ArrayBufferView>(
      buffer: View,
      ...range: fs.RangeArguments
    ): Promise<{ bytesRead: number; buffer: View }>;
    read(options?: fs.Range & { buffer?: Buffer }): Promise<{ bytesRead: number; buffer: Buffer }>;
    readableWebStream(options?: { autoClose?: boolean }): ReadableStream<Uint8Array>;
    readFile<const Options extends fs.ReadFileOptions = null>(options?: Options): Promise<fs.Contents<Options>>;
    readLines(options?: Exclude<fs.ReadStreamOptions, string>): import("node:readline").Interface;
    readv(buffers: readonly ArrayBufferView[], position?: number): Promise<{ bytesRead: number }>;
    stat<const Options extends fs.StatOptions = object>(options?: Options): Promise<fs.Status<Options>>;
    sync(): Promise<void>;
    truncate(length?: number): Promise<void>;
    utimes(atime: fs.TimeLike, mtime: fs.TimeLike): Promise<void>;
    write(buffer: ArrayBufferView, ...range: fs.RangeArguments): Promise<{ bytesWritten: number }>;
    write(text: string, position?: number | null, encoding?: BufferEncoding): Promise<{ bytesWritten: number }>;
    writeFile(data: Source, options?: fs.WriteFileOptions): Promise<void>;
    writev(buffers: readonly ArrayBufferView[], position?: number): Promise<{ bytesWritten: number }>;
  }

  const access: Promised<typeof fs.accessSync>;
  const appendFile: typeof writeFile;
  const chmod: Promised<typeof fs.chmodSync>;
  const chown: Promised<typeof fs.chownSync>;
  const constants: typeof fs.constants;
  const copyFile: Promised<typeof fs.copyFileSync>;
  const lchown: typeof chown;
  const link: Promised<typeof fs.linkSync>;
  const lstat: typeof stat;
  const lutimes: typeof utimes;
  const mkdir: Promised<typeof fs.mkdirSync>;
  const mkdtemp: typeof readlink;
  const opendir: Promised<typeof fs.opendirSync>;
  const realpath: typeof readlink;
  const rename: Promised<typeof fs.renameSync>;
  const rm: Promised<typeof fs.rmSync>;
  const rmdir: Promised<typeof fs.rmdirSync>;
  const symlink: Promised<typeof fs.symlinkSync>;
  const truncate: Promised<typeof fs.truncateSync>;
  const unlink: Promised<typeof fs.unlinkSync>;
  const utimes: Promised<typeof fs.utimesSync>;

  function cp(from: fs.PathLike, to: fs.PathLike, options?: fs.CopyOptions): Promise<void>;
  function glob<Typed extends boolean = false>(
    patterns: string | readonly string[],
    options?: fs.GlobOptions<Typed>,
  ): AsyncGenerator<fs.Match<Typed>>;
  function mkdtempDisposable(prefix: fs.PathLike): Promise<AsyncDisposable & { path: string; remove(): Promise<void> }>;
  function open(path: fs.PathLike, flags?: fs.OpenMode, mode?: fs.Mode): Promise<FileHandle>;
  function readdir<const Options extends fs.ReaddirOptions = null>(
    path: fs.PathLike,
    options?: Options,
  ): Promise<fs.Entry<Options>[]>;
  function readFile<const Options extends fs.ReadFileOptions = null>(
    file: fs.PathLike | FileHandle,
    options?: Options,
  ): Promise<fs.Contents<Options>>;
  function readlink<const Options extends fs.NameOptions = null>(
    path: fs.PathLike,
    options?: Options,
  ): Promise<fs.Name<Options>>;
  function stat<const Options extends fs.StatOptions = object>(
    path: fs.PathLike,
    options?: Options,
  ): Promise<fs.Status<Options>>;
  function statfs<const Options extends fs.StatOptions = object>(
    path: fs.PathLike,
    options?: Options,
  ): Promise<fs.StatsFs<Options>>;
  function watch<const Options extends fs.WatchOptions & { maxQueue?: number; overflow?: "ignore" | "error" } = object>(
    path: fs.PathLike,
    options?: Options,
  ): AsyncGenerator<{ eventType: "rename" | "change"; filename: fs.Name<Options> }>;
  function writeFile(file: fs.PathLike | FileHandle, data: Source, options?: fs.WriteFileOptions): Promise<void>;
}
