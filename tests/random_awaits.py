"""Writes seeded random async functions and generators, which log the order of their steps and their store."""

import random

from random_programs import RUNNER

PRELUDE = RUNNER + """
const storage = new (require("node:async_hooks").AsyncLocalStorage)();
const log = (event) => trace.push(`${event}@${storage.getStore()}`);
const failed = (reason) => log(`failed ${reason}`);
"""

# BODY is a nested block of an async function, and ID a number that is unique in the program.
NESTING = [
    "await (async () => { BODY })();",
    "(async () => { BODY })().catch(failed);",
    "storage.run(ID, async () => { BODY }).catch(failed);",
    "await storage.run(ID, async () => { BODY });",
    "await (async () => (async () => { BODY })())();",
    "const pID = (async () => { BODY })().catch(failed); log(ID); await pID;",
    "await Promise.allSettled([(async () => { BODY })(), Promise.reject(ID)]);",
    "await Promise.resolve().then(async () => { BODY }, failed);",
    "try { BODY } catch (reason) { failed(reason); }",
    "try { BODY } finally { log(ID); await null; }",
    "for (const _ of [1, 2]) { BODY }",
    "for await (const _ of [1, Promise.resolve(2)]) { BODY }",
    "for await (const _ of (async function* () { yield 1; BODY yield 2; })()) log(ID);",
    "for await (const _ of (async function* () { try { yield; } finally { log(ID); } })()) { BODY break; }",
    # Before JavaScriptCore 2.54, each value that passes through `yield*` takes one promise job more than in Node.
    "for await (const _ of (async function* () { yield* (async function* () { BODY })(); return 1; })());",
    "{ const it = (async function* () { yield; BODY })(); it.next(); await it.next(); }",
]
PLAIN = [
    "await null;",
    "await Promise.resolve();",
    "await { then(resolve) { resolve(); } };",
    "await new Promise(setImmediate);",
    "await new Promise(process.nextTick);",
    "await Promise.reject(ID);",
    "process.nextTick(log, ID);",
    "queueMicrotask(() => log(ID));",
    "Promise.resolve().then(() => log(ID)).finally(() => log(ID));",
]


def write_programs(seed, count):
    dice = random.Random(seed)
    ids = iter(range(10**9))

    def block(depth):
        statements = []
        for _ in range(dice.randint(1, 3)):
            template = dice.choice(NESTING if depth > 0 and dice.random() < 0.7 else PLAIN)
            template = template.replace("ID", str(next(ids)))
            statements.append(template.replace("BODY", block(depth - 1)) if "BODY" in template else template)
            statements.append(f"log({next(ids)});")
        return " ".join(statements)

    def program():
        tasks = [f"storage.run('{name}', async () => {{ {block(3)} }}).catch(failed);" for name in "ab"]
        return f"programs.push(() => {{ {' '.join(tasks)} }});\n"

    return PRELUDE + "".join(program() for _ in range(count))
