// Packages import these and mostly never use them, so their flags and constants are Node's.
import cluster, { isPrimary } from "node:cluster";
import { active } from "node:domain";
import { constants as http2 } from "node:http2";
import { url } from "node:inspector/promises";
import { isSea } from "node:sea";
import { constants as sqlite } from "node:sqlite";
import { getEnabledCategories } from "node:trace_events";
import { startupSnapshot } from "node:v8";
import { isContext } from "node:vm";

console.log(isPrimary, cluster.isWorker, cluster.on("exit", () => {}).workers, active, url(), isSea());
console.log(getEnabledCategories(), Boolean(startupSnapshot.isBuildingSnapshot()), isContext({}));
console.log(
  Object.keys(http2).length,
  http2.HTTP2_HEADER_PATH,
  http2.HTTP2_METHOD_VERSION_CONTROL,
  http2.HTTP_STATUS_OK,
);
console.log(Object.keys(sqlite).length, sqlite.SQLITE_RECURSIVE, sqlite.SQLITE_CHANGESET_FOREIGN_KEY);
