// Runs seeded random programs over node:stream, and prints each one's trace of calls, results and events on a line.
//
//     random-programs.cjs FAMILY FIRST_SEED COUNT
const stream = require("node:stream");
const parts = require("./parts.cjs");

const { act, chance, count, log, pick, show } = parts;
const { makeDuplex, makeReadable, makeTransform, makeWritable } = parts;

function report(name) {
  return (...outcome) => log(`${name}(${outcome.map(show)})`);
}

function settle(name, promise) {
  promise.then(report(`${name} fulfilled`), report(`${name} rejected`));
}

function readingActions(it) {
  const onData = report(`${it.label} data`);
  const onReadable = () => log(`${it.label} readable ${chance(0.8) ? show(it.read()) : ""}`);
  return [
    () => it.read(),
    () => it.read(pick(0, 1, 2, 5, 9)),
    () => it.push(parts.chunk()),
    () => it.push(pick(null, "", undefined, 7)),
    () => it.unshift(parts.chunk()),
    () => it.pause(),
    () => it.resume(),
    () => it.on("data", onData),
    () => it.once("data", onData),
    () => it.off("data", onData),
    () => it.on("readable", onReadable),
    () => it.off("readable", onReadable),
    () => it.removeAllListeners(pick("readable", "data")),
    () => it.setEncoding(pick("utf8", "hex")),
    () => [it.readableLength, it.readableFlowing, it.isPaused(), it.readable, it.readableDidRead, it.readableEnded],
    () => ["reading", "ended", "needReadable", "emittedReadable", "sync"].map((field) => it._readableState[field]),
  ];
}

function writingActions(it) {
  const shared = report(`${it.label} wrote`);
  return [
    () => it.write(parts.chunk()),
    () => it.write(parts.chunk()),
    () => it.write(parts.chunk(), shared),
    () => it.write(parts.chunk(), report(`${it.label} wrote one`)),
    () => it.write(pick("", "6162", null, 7), pick("hex", "buffer", "none", undefined)),
    () => it.cork(),
    () => it.uncork(),
    () => it.end(),
    () => it.end(pick(parts.chunk(), null), report(`${it.label} ended`)),
    () => [it.writableLength, it.writableNeedDrain, it.writable, it.writableEnded, it.writableFinished],
    () => ["writing", "pendingcb", "needDrain", "finalCalled", "ended"].map((field) => it._writableState[field]),
  ];
}

function commonActions(it) {
  const sides = () => pick({}, {}, { readable: false }, { writable: false }, { signal: parts.signal() });
  return [
    () => it.destroy(pick(undefined, parts.failure()), pick(undefined, report(`${it.label} destroyed`))),
    () => typeof stream.finished(it, sides(), report(`${it.label} finished`)),
    () => [it.destroyed, it.closed, it.errored, it.readableAborted, it.writableAborted],
    () => ["isReadable", "isWritable", "isErrored", "isDisturbed", "isDestroyed"].map((test) => stream[test](it)),
  ];
}

function makeMiddle() {
  return pick(makeTransform, makeTransform, makeDuplex, () => parts.mappingGenerator())();
}

function makeSource() {
  return pick(makeReadable, makeReadable, parts.iterable, () =>
    parts.observe(stream.Readable.from(parts.iterable())),
  )();
}

/** Uses a Duplex as a well-behaved program would, but for the odd destroy(). */
function exercise(it) {
  parts.observe(it);
  log(show([it.readable, it.writable, it.readableObjectMode, it.writableObjectMode]));
  const write = () => it.writable && it.write(parts.chunk(), report("wrote"));
  act([write, write, write, () => chance(0.2) && it.destroy(pick(undefined, parts.failure()))], 4);
  parts.after(count(4), () => it.on("data", report("data")));
  parts.after(4, () => it.writable && it.end(report("ended")));
}

const families = {
  readable() {
    const it = makeReadable();
    act([...readingActions(it), ...commonActions(it)], 12);
  },

  writable() {
    const it = makeWritable();
    act([...writingActions(it), ...commonActions(it)], 12);
  },

  duplex() {
    const it = pick(makeDuplex, makeTransform)();
    act([...readingActions(it), ...writingActions(it), ...commonActions(it)], 16);
  },

  pair() {
    const sides = stream.duplexPair({ highWaterMark: pick(1, 4, 100) }).map(parts.observe);
    act(
      sides.flatMap((it) => [...writingActions(it), ...commonActions(it), () => it.on("data", report("data"))]),
      12,
    );
  },

  pipe() {
    const [source, middle, ...sinks] = [makeReadable(), makeTransform(), makeWritable(), makeWritable()];
    source.pipe(middle).pipe(sinks[0]);
    const actions = [source, middle].flatMap((it) => [
      () => it.pipe(pick(...sinks), { end: chance(0.8) }),
      () => it.unpipe(pick(undefined, ...sinks)),
      () => it.pause(),
      () => it.resume(),
    ]);
    act([...actions, () => pick(source, middle, ...sinks).destroy(), () => pick(...sinks).end()], 4);
  },

  pipeline() {
    const middles = Array.from({ length: count(2) }, makeMiddle);
    const stages = [makeSource(), ...middles, pick(makeWritable, makeWritable, makeTransform, parts.consumer)()];
    // Node dies of `end: false` after a function.
    const end = chance(0.9) || typeof stages.at(-1) === "function";
    const options = { end, signal: chance(0.2) ? parts.signal() : undefined };
    if (chance(0.5)) stream.pipeline(...stages, report("pipeline"));
    else settle("pipeline", stream.promises.pipeline(...stages, options));
    act([() => chance(0.3) && pick(...stages).destroy?.(pick(undefined, parts.failure()))], 2);
  },

  compose() {
    const head = pick(makeMiddle, makeMiddle, makeSource)();
    const tail = pick(makeMiddle, makeMiddle, makeWritable, parts.consumer)();
    exercise(stream.compose(head, ...Array.from({ length: count(1) }, makeMiddle), tail));
  },

  from() {
    const pair = () => ({ readable: makeReadable(), writable: makeWritable() });
    const promise = () => (chance(0.7) ? Promise.resolve("value") : Promise.reject(parts.failure()));
    const makers = [makeReadable, makeWritable, pair, promise, parts.iterable, parts.mappingGenerator, parts.consumer];
    exercise(stream.Duplex.from(pick(...makers)()));
  },

  iterate() {
    const it = pick(makeReadable, makeDuplex, () => parts.observe(stream.Readable.from(parts.iterable())))();
    settle("loop", parts.consumer()(it.iterator({ destroyOnReturn: chance(0.7) })));
    act([() => chance(0.3) && it.destroy(pick(undefined, parts.failure()))], 2);
  },

  operators() {
    const options = () => ({ concurrency: pick(1, 1, 3), highWaterMark: pick(undefined, 0, 2) });
    let it = pick(makeReadable, () => parts.observe(stream.Readable.from(parts.iterable())))();
    const visitor = (result) => async (chunk) => {
      log(`visit ${show(chunk)}`);
      await parts.pause();
      if (chance(0.05)) throw parts.failure();
      return result(chunk);
    };
    const test = visitor(() => chance(0.6));
    const step = pick(
      () => it,
      () => it.map(visitor(String), options()),
      () => it.filter(test, options()),
      () => it.flatMap(visitor((chunk) => [chunk, chunk])),
      () => it.take(count(3)),
      () => it.drop(count(3)),
    );
    it = step();
    const end = pick("toArray", "forEach", "some", "every", "find", "reduce");
    settle(end, end === "toArray" ? it.toArray() : it[end](test, options()));
  },

  web() {
    const source = stream.Readable.toWeb(makeReadable({ isPlain: true }));
    const sink = stream.Writable.toWeb(makeWritable({ isPlain: true }));
    const way = pick(
      () => source.pipeTo(sink),
      () => stream.promises.pipeline(source, new TransformStream(), sink),
      () => stream.promises.pipeline(stream.Readable.fromWeb(source), stream.Writable.fromWeb(sink)),
    );
    // Web streams take no fixed number of promise jobs, so only the outcome is compared.
    parts.keepOnly(/_write|_final|outcome/);
    settle("outcome", way());
  },
};

const [family, firstSeed, programCount] = process.argv.slice(2);
parts.runEach(families[family], Number(firstSeed), Number(programCount));
