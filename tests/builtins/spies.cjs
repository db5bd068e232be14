// Puts a spy on every method and static of the language, found by looking and not from the build's own table.
const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;

function findHolders() {
  const holders = new Map(Object.entries({ JSON, Math, Reflect }).map(([name, holder]) => [holder, name]));
  function addChain(start, name) {
    for (let link = start; link && !holders.has(link); link = getPrototypeOf(link)) holders.set(link, name);
  }
  for (const type of [Object, Function, Iterator]) addChain(type.prototype, `${type.name}.prototype`);
  for (const name of Object.getOwnPropertyNames(globalThis).filter((key) => /^[A-Z]/.test(key))) {
    // The runtime's own globals are accessors until their first use.
    const type = name === "FinalizationRegistry" ? globalThis[name] : getOwnPropertyDescriptor(globalThis, name).value;
    if (typeof type !== "function") continue;
    addChain(type, name);
    addChain(type.prototype, `${name}.prototype`);
  }
  const generators = [(function* () {})(), (async function* () {})()];
  const iterators = [[].values(), new Map().keys(), new Set().keys(), ""[Symbol.iterator](), "".matchAll(/(?:)/g)];
  for (const sample of [...iterators, ...generators]) addChain(getPrototypeOf(sample), sample[Symbol.toStringTag]);
  return holders;
}

/** Gives an object whose keys are the names of the methods that have been called since. */
exports.spyOnEverything = () => {
  const called = {};
  const spies = [];
  function spyOn(method, name) {
    return function spy(...args) {
      called[name] = true;
      return apply(method, this, args);
    };
  }
  for (const [holder, name] of findHolders()) {
    for (const key of ownKeys(holder)) {
      const { value: method, configurable } = getOwnPropertyDescriptor(holder, key);
      if (typeof method !== "function" || !configurable || key === "constructor") continue;
      spies.push({ holder, key, value: spyOn(method, `${name} ${String(key)}`) });
    }
  }
  for (let index = 0; index < spies.length; index++)
    defineProperty(spies[index].holder, spies[index].key, spies[index]);
  return called;
};
