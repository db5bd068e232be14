// node:worker_threads, for a script that is always the main thread and can start no other.
import { defineLazy } from "../core/internal/primordials.ts";
import defer * as broadcast from "../web/messaging/broadcast.ts";
import defer * as ports from "../web/messaging/port.ts";
import defer * as cloning from "../web/structured-clone.ts";
import { withAbsent } from "./absent/exports.ts";

const environmentData = new Map<unknown, unknown>();

function setEnvironmentData(key: unknown, value: unknown): void {
  if (value === undefined) environmentData.delete(key);
  else environmentData.set(key, value);
}

function mark(objects: WeakSet<object>, value: unknown): void {
  if (Object(value) === value) objects.add(value as object);
}

const threads = {
  isInternalThread: false,
  isMainThread: true,
  parentPort: null,
  resourceLimits: {},
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  threadId: 0,
  threadName: "",
  workerData: null,
  getEnvironmentData: (key: unknown): unknown => environmentData.get(key),
  setEnvironmentData,
  markAsUncloneable: (value: unknown): void => mark(cloning.uncloneables, value),
  markAsUntransferable: (value: unknown): void => mark(cloning.untransferables, value),
  isMarkedAsUntransferable: (value: unknown): boolean => cloning.untransferables.has(value as object),
  receiveMessageOnPort: (port: unknown): unknown => ports.receiveMessageOnPort(port),
};
defineLazy(threads, "BroadcastChannel", () => broadcast.BroadcastChannel, true);
defineLazy(threads, "MessageChannel", () => ports.MessageChannel, true);
defineLazy(threads, "MessagePort", () => ports.MessagePort, true);

export default withAbsent("worker_threads", threads);
