import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as store from "./store.ts";

async function book(seat: string, customer: string): Promise<boolean> {
  if (await store.get(seat)) return false;
  return store.putIfAbsent(seat, customer);
}

test("only one customer gets the seat", async () => {
  const early = book("14C", "first");
  const late = sleep(70).then(() => book("14C", "second"));
  assert.notEqual(await early, await late, "both customers were told the same");
});
