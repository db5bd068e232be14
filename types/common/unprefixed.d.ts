// Node's modules also load without their prefix.

declare module "assert" {
  import builtin = require("node:assert");
  export = builtin;
}

declare module "assert/strict" {
  import builtin = require("node:assert/strict");
  export = builtin;
}

declare module "console" {
  import builtin = require("node:console");
  export = builtin;
}

declare module "events" {
  import builtin = require("node:events");
  export = builtin;
}

declare module "process" {
  import builtin = require("node:process");
  export = builtin;
}

declare module "buffer" {
  export * from "node:buffer";
}

declare module "diagnostics_channel" {
  export * from "node:diagnostics_channel";
}

declare module "module" {
  export * from "node:module";
}

declare module "http" {
  export * from "node:http";
}

declare module "https" {
  export * from "node:https";
}

declare module "tls" {
  export * from "node:tls";
}

declare module "net" {
  export * from "node:net";
}

declare module "path" {
  export * from "node:path";
}

declare module "path/posix" {
  export * from "node:path/posix";
}

declare module "perf_hooks" {
  export * from "node:perf_hooks";
}

declare module "stream" {
  export * from "node:stream";
}

declare module "stream/consumers" {
  export * from "node:stream/consumers";
}

declare module "stream/web" {
  export * from "node:stream/web";
}

declare module "stream/promises" {
  export * from "node:stream/promises";
}

declare module "string_decoder" {
  export * from "node:string_decoder";
}

declare module "timers" {
  export * from "node:timers";
}

declare module "timers/promises" {
  export * from "node:timers/promises";
}

declare module "url" {
  export * from "node:url";
}

declare module "util" {
  export * from "node:util";
}

declare module "util/types" {
  export * from "node:util/types";
}

declare module "querystring" {
  export * from "node:querystring";
}

declare module "readline" {
  export * from "node:readline";
}

declare module "readline/promises" {
  export * from "node:readline/promises";
}

declare module "child_process" {
  export * from "node:child_process";
}

declare module "crypto" {
  export * from "node:crypto";
}

declare module "zlib" {
  export * from "node:zlib";
}

declare module "dgram" {
  export * from "node:dgram";
}

declare module "dns" {
  export * from "node:dns";
}

declare module "dns/promises" {
  export * from "node:dns/promises";
}

declare module "os" {
  export * from "node:os";
}

declare module "worker_threads" {
  export * from "node:worker_threads";
}

declare module "async_hooks" {
  export * from "node:async_hooks";
}

declare module "fs" {
  export * from "node:fs";
}

declare module "fs/promises" {
  export * from "node:fs/promises";
}

declare module "tty" {
  export * from "node:tty";
}

declare module "path/win32" {
  import builtin = require("node:path/win32");
  export = builtin;
}
