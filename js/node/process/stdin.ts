// process.stdin, which holds the loop only while it is being read.
import * as native from "native:streams";
import { Readable } from "../stream/classes.ts";
import { systemError } from "../../core/internal/system-errors.ts";
import { nextTick } from "../../core/loop/ticks.ts";
import { StreamHandle } from "../net/stream-handle.ts";
import { adoptHandle, transportOf, type Socket } from "../net/socket.ts";

function addTerminalMembers(stream: Socket, handle: StreamHandle): void {
  const members = {
    isTTY: true,
    isRaw: false,
    setRawMode(isRaw: unknown) {
      const status = native.setRawMode(handle.id, !!isRaw);
      if (status < 0) stream.emit("error", systemError(status, "setRawMode"));
      else this.isRaw = !!isRaw;
      return this;
    },
  };
  Object.assign(stream, members);
}

function openStream(): Readable {
  const id = native.openStandardInput();
  if (id < 0) throw systemError(id, "open");
  const handle = new StreamHandle(id);
  const isTerminal = native.isTerminal(id) === true;
  // Reading ahead from a terminal would take lines that were typed for the next program.
  const stream = adoptHandle(handle, { writable: false, readableHighWaterMark: isTerminal ? 0 : undefined });
  if (isTerminal) addTerminalMembers(stream, handle);

  // A paused socket reads on until its buffer is full, which here would keep the script from ending.
  stream.on("pause", () =>
    nextTick(() => {
      if (stream.readableFlowing) return;
      stream._readableState.reading = false;
      transportOf(stream).setReading(false);
    }),
  );
  return stream;
}

/** Libraries look at process.stdin without reading it, so a refusal waits for the first read. */
function refusingStream(error: Error): Readable {
  const stream: Readable = new Readable({ read: () => stream.destroy(error) });
  return stream;
}

export function openInput(): Readable {
  let stream: Readable;
  try {
    stream = openStream();
  } catch (error) {
    stream = refusingStream(error as Error);
  }
  return Object.assign(stream, { fd: 0 });
}
