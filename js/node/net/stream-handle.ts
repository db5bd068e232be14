// The handle of a socket, a pipe or standard input.
import type { Notices as SocketNotices } from "native:sockets";
import type { Notices as StreamNotices } from "native:streams";
import { Handle } from "../../core/io/handle.ts";

export const StreamHandle = Handle<StreamNotices & SocketNotices>;
export type StreamHandle = Handle<StreamNotices & SocketNotices>;
