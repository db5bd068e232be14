// Reading an ordinary iterable asynchronously passes a rejection on, whatever the iterator's `return` does.
async function read(name, iterable) {
  try {
    for await (const value of iterable) {
      console.log(name, "read", value);
      if (value === "stop") break;
    }
    console.log(name, "ended");
  } catch (error) {
    console.log(name, "caught", error.name ?? error);
  }
}

function endless(next, methods) {
  return { [Symbol.iterator]: () => ({ next: () => ({ value: next() }), ...methods }) };
}

function refuseToClose() {
  throw "cannot close";
}

function* closing() {
  try {
    yield Promise.reject("rejected");
  } finally {
    console.log("closed");
  }
}

async function* delegate(iterable) {
  return yield* iterable;
}

function* echo() {
  try {
    yield yield "first";
  } catch (error) {
    return `recovered from ${error}`;
  }
}

async function main() {
  const rejection = () => Promise.reject("rejected");
  await read("array", [1, Promise.resolve(2), rejection()]);
  await read("later", [new Promise((_, reject) => setImmediate(reject, "rejected"))]);
  await read("set", new Set([rejection()]));
  await read("generator", closing());
  await read("no return", endless(rejection));
  await read("bad return", endless(rejection, { return: refuseToClose }));
  await read("break", ["stop", "unread"]);
  const stop = () => "stop";
  await read("break, bad return", endless(stop, { return: refuseToClose }));
  await read("bad result", { [Symbol.iterator]: () => ({ next: () => 1 }) });
  await read("string", "ab");
  await read("null", null);
  await read("yield*", delegate([1, rejection()]));
  console.log(await Array.fromAsync([rejection()]).catch((error) => `fromAsync ${error}`));
  console.log(await Array.fromAsync([1, Promise.resolve(2)], (value) => value * 2), Array.fromAsync.length);

  console.log(await Array.fromAsync({ length: 1, 0: "array-like" }));

  const echoes = delegate(echo());
  console.log(await echoes.next(), await echoes.next("sent"), await echoes.throw("thrown"));
  const plain = delegate([1, 2]);
  console.log(await plain.next(), await plain.throw("thrown").catch((error) => error.name));

  // Each step takes as many promise jobs as in Node.
  const reading = read("jobs", [1, 2]);
  for (let job = 0; job < 8; job++) console.log("job", await job);
  await reading;
}

main();
