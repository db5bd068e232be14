import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";

test("sleeps", () => sleep(Number(process.env.WAIT)));
test("may leak", () => void (process.env.LEAK && setInterval(() => {}, 1000)));
test("fails", () => assert.equal({ n: 1 }, { n: process.env.LEAK ? 1 : 2 }));
test.run();
