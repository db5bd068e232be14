// flags: --test
import assert from "node:assert/strict";
import { run, snapshot, test } from "node:test";

test("what is absent says so", (t) => {
  const uses = [run, snapshot.setResolveSnapshotPath, () => t.assert.snapshot(1), () => t.mock.module("node:fs")];
  for (const use of uses) assert.throws(use, { code: "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM" });
});
