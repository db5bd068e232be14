// What the random programs are made of: dice, a trace, and streams whose methods do random things.
const { Duplex, PassThrough, Readable, Transform, Writable } = require("node:stream");

/** A program that goes on for longer than this many entries is made to stop. */
const LONGEST_TRACE = 600;
const EVENTS = ["error", "close", "end", "finish", "prefinish", "drain", "pause", "resume", "pipe", "unpipe"];

let dice;
let trace;
let names;
let kept;

function random() {
  dice = (Math.imul(dice, 1664525) + 1013904223) >>> 0;
  return dice / 2 ** 32;
}

const chance = (odds) => random() < odds;
const count = (most) => Math.floor(random() * (most + 1));
const pick = (...choices) => choices[count(choices.length - 1)];
const isSpent = () => trace.length > LONGEST_TRACE;
const log = (entry) => trace.push(entry);
const chunk = () => pick("a", "bc", "défg", Buffer.from("hi"), Buffer.from([0xc3]), Uint8Array.of(0xa9, 0x6a));
const failure = () => new Error(`E${names++}`);

function show(value) {
  if (value instanceof AggregateError) return `all(${value.errors.map(show)})`;
  if (value instanceof Error) return value.code ?? (/^E\d/.test(value.message) ? value.message : value.name);
  if (value instanceof Uint8Array) return `${value.constructor.name[0]}<${Buffer.from(value).toString("hex")}>`;
  if (Array.isArray(value)) return `[${value.map(show)}]`;
  return typeof value === "object" && value !== null ? (value.label ?? "object") : JSON.stringify(value);
}

function after(turns, callback) {
  if (turns === 0) callback();
  else setImmediate(after, turns - 1, callback);
}

/** Now, in a tick, or in a later turn. */
function sometime(callback) {
  if (!isSpent()) pick(() => callback(), process.nextTick, setImmediate)(callback);
}

function pause() {
  return new Promise((resolve) => after(1 + count(1), resolve));
}

function signal() {
  const controller = new AbortController();
  after(count(3), () => controller.abort());
  return controller.signal;
}

/** Does up to `most` of the actions, spread over ticks and turns. */
function act(actions, most) {
  if (most === 0) return;
  sometime(() => {
    const action = pick(...actions);
    log(`do ${actions.indexOf(action)}`);
    try {
      log(`= ${show(action())}`);
    } catch (error) {
      log(`threw ${show(error)}`);
    }
    act(actions, most - 1);
  });
}

function observe(stream) {
  stream.label = `s${names++}`;
  for (const event of EVENTS) stream.on(event, (value) => log(`${stream.label} ${event} ${show(value) ?? ""}`));
  return stream;
}

/** A method that calls back, though perhaps with an error, or twice. */
function method(name, isPlain, resultOf = () => []) {
  return function (...args) {
    const done = args.pop();
    log(`${this.label} ${name} ${args.map((it) => show(Array.isArray(it) ? it.map((each) => each.chunk) : it))}`);
    if (name === "_destroy") {
      sometime(() => done(chance(0.8) ? args[0] : pick(null, failure())));
      return;
    }
    sometime(() => {
      if (!isPlain && chance(0.06)) done(failure());
      else done(null, ...resultOf(this, args[0]));
      if (!isPlain && chance(0.02)) done();
    });
  };
}

function commonOptions(isPlain) {
  if (isPlain) return { highWaterMark: pick(1, 3, 100) };
  return {
    highWaterMark: pick(0, 1, 3, 8, undefined),
    objectMode: chance(0.25),
    autoDestroy: chance(0.9),
    emitClose: chance(0.95),
    construct: chance(0.15) ? method("_construct") : undefined,
    destroy: chance(0.3) ? method("_destroy") : undefined,
    signal: chance(0.03) ? signal() : undefined,
  };
}

function readingOptions(isPlain) {
  const chunks = Array.from({ length: count(6) }, chunk);
  function read(size) {
    log(`${this.label} _read ${size}`);
    sometime(() => {
      if (!isPlain && chance(0.04)) this.destroy(pick(undefined, failure()));
      else log(`pushed ${this.push(chunks.shift() ?? null)}`);
    });
  }
  return { read, encoding: !isPlain && chance(0.1) ? "utf8" : undefined };
}

function writingOptions(isPlain) {
  return {
    write: method("_write", isPlain),
    writev: !isPlain && chance(0.3) ? method("_writev") : undefined,
    final: chance(0.4) ? method("_final", isPlain) : undefined,
    decodeStrings: chance(0.8),
  };
}

function makeReadable({ isPlain } = {}) {
  return observe(new Readable({ ...commonOptions(isPlain), ...readingOptions(isPlain) }));
}

function makeWritable({ isPlain } = {}) {
  return observe(new Writable({ ...commonOptions(isPlain), ...writingOptions(isPlain) }));
}

function makeDuplex() {
  const sides = { allowHalfOpen: chance(0.7), readable: chance(0.95), writable: chance(0.95) };
  return observe(new Duplex({ ...commonOptions(), ...readingOptions(), ...writingOptions(), ...sides }));
}

function makeTransform() {
  if (chance(0.3)) return observe(new PassThrough(commonOptions()));
  function output(stream, input) {
    if (chance(0.2)) stream.push(chance(0.8) ? chunk() : null);
    return [chance(0.8) ? (input ?? chunk()) : undefined];
  }
  const methods = {
    transform: method("_transform", false, output),
    flush: chance(0.4) ? method("_flush", false, output) : undefined,
    final: chance(0.1) ? method("_final") : undefined,
  };
  return observe(new Transform({ ...commonOptions(), ...methods }));
}

function iterable() {
  const chunks = Array.from({ length: count(5) }, chunk);
  const fails = chance(0.15);
  function* values() {
    try {
      yield* chunks;
      if (fails) throw failure();
    } finally {
      log("source left");
    }
  }
  async function* slowValues() {
    for (const value of values()) yield await pause().then(() => value);
  }
  return pick(() => chunks, values, slowValues)();
}

function mappingGenerator() {
  return async function* (source) {
    try {
      for await (const value of source) {
        log(`map ${show(value)}`);
        await pause();
        if (chance(0.08)) return;
        if (chance(0.05)) throw failure();
        yield value;
      }
    } finally {
      log("map left");
    }
  };
}

function consumer() {
  return async (source) => {
    for await (const value of mappingGenerator()(source)) log(`got ${show(value)}`);
  };
}

function keepOnly(pattern) {
  kept = pattern;
}

/** Marks the ticks and turns in the trace, so that an event that comes one late shows. */
function markTime(turnsLeft) {
  log("TURN");
  const markTick = (left) => process.nextTick(() => log("TICK") && left > 0 && markTick(left - 1));
  markTick(4);
  if (turnsLeft > 0) setImmediate(markTime, turnsLeft - 1);
}

/** Each program starts once the one before has run out of work. */
function runEach(program, firstSeed, programCount) {
  let seed = firstSeed;
  process.on("uncaughtException", (error) => log(`uncaught ${show(error)}`));
  process.on("unhandledRejection", (error) => log(`unhandled ${show(error)}`));
  process.on("beforeExit", () => {
    if (trace) console.log(trace.filter((entry) => kept.test(entry)).join(";"));
    trace = [];
    if (seed === firstSeed + programCount) return;
    [dice, names, kept] = [Math.imul(++seed, 0x9e3779b1), 0, /^/];
    setImmediate(() => {
      markTime(6);
      try {
        program();
      } catch (error) {
        log(`threw ${show(error)}`);
      }
    });
  });
}

module.exports = {
  ...{ act, after, chance, chunk, count, failure, keepOnly, log, observe, pause, pick, runEach, show, signal },
  ...{ consumer, iterable, makeDuplex, makeReadable, makeTransform, makeWritable, mappingGenerator },
};
