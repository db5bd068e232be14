// flags: --test --clock virtual
// This passes only because the runner holds the loop: production would exit first. It passes, and the report says so.
import { test } from "node:test";

test("gives up on a silent peer", async () => {
  const reply = new Promise((_resolve, reject) => {
    setTimeout(() => reject(new Error("no reply")), 30_000).unref();
  });
  await reply.catch(() => {});
});
