import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { test } from "node:test";

test("lists the jobs", () => {
  assert.deepEqual(["build", "test"], ["build", "ship"]);
});

test("hears that the job is done", async () => {
  const job = new EventEmitter();
  job.emit("done");
  await once(job, "done");
});
