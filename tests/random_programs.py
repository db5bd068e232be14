"""Writes seeded random programs of ticks, promises, immediates and rejections, which log the order of their steps."""

import random

# Each program starts once the one before has run out of work.
RUNNER = """
const trace = [];
const programs = [];
process.on("beforeExit", () => {
  console.log(trace.splice(0).join(","));
  if (programs.length > 0) setImmediate(programs.shift());
});
"""
PRELUDE = RUNNER + """
const log = (event) => trace.push(event);
const rejected = [];
process.on("unhandledRejection", (reason) => log(`unhandled ${reason}`));
process.on("rejectionHandled", () => log("handled late"));
const immediates = [];
"""

# BODY is a nested block, and ID a number that is unique in the program.
NESTING = [
    "process.nextTick(() => { BODY });",
    "queueMicrotask(() => { BODY });",
    "Promise.resolve().then(() => { BODY });",
    "Promise.resolve().finally(() => {}).then(() => { BODY });",
    "Promise.reject(ID).catch(() => { BODY });",
    "new Promise((resolve) => resolve(Promise.resolve())).then(() => { BODY });",
    "Promise.resolve({ then(resolve) { process.nextTick(resolve); } }).then(() => { BODY });",
    "Promise.all([1, Promise.resolve(2)]).then(() => { BODY });",
    "(async () => { await null; BODY })();",
    "(async () => { await new Promise(setImmediate); BODY })();",
    "(async () => { await new Promise(process.nextTick); BODY throw ID; })();",
    "setImmediate(() => { BODY });",
    "immediates.push(setImmediate(() => { BODY }));",
]
PLAIN = [
    "rejected.push(Promise.reject(ID));",
    "rejected.shift()?.catch((reason) => log(`caught ${reason}`));",
    "rejected.pop()?.catch((reason) => log(`caught ${reason}`));",
    "clearImmediate(immediates.shift());",
]


def write_programs(seed, count):
    dice = random.Random(seed)
    ids = iter(range(10**9))

    def block(depth):
        statements = [f"log({next(ids)});"]
        for _ in range(dice.randint(1, 4) if depth > 0 else 0):
            template = dice.choice(NESTING if dice.random() < 0.7 else PLAIN).replace("ID", str(next(ids)))
            statements.append(template.replace("BODY", block(depth - 1)) if "BODY" in template else template)
        return " ".join(statements)

    return PRELUDE + "".join(f"programs.push(() => {{ {block(5)} }});\n" for _ in range(count))
