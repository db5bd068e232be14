// Two customers try to book the same seat in a store that answers within a few milliseconds.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const rows = new Map();
const store = {
  async get(key) {
    await sleep(2);
    return rows.get(key);
  },
  async put(key, value, { onlyIfAbsent = false } = {}) {
    await sleep(3);
    if (onlyIfAbsent && rows.has(key)) return false;
    rows.set(key, value);
    return true;
  },
};

async function book(seat, customer) {
  if (await store.get(seat)) return false;
  return store.put(seat, customer);
}

const confirmed = await Promise.all([book("14C", "first"), sleep(70).then(() => book("14C", "second"))]);
assert.equal(confirmed.filter(Boolean).length, 1, "exactly one customer gets the seat");
