// The objects that hold the language's methods, and the names of those methods.
//
// The names come from TypeScript's declarations, against which js/ is checked. So whatever js/ can call is here, even
// if the Node that runs the build is too old to have it.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/**
 * @typedef {object} Holder
 * @property {string} id Its key in js/core/internal/originals.ts.
 * @property {string} expression What evaluates to it at start-up.
 * @property {Set<string>} methods
 */

const NAMESPACES = ["JSON", "Math", "Reflect"];
const CLASSES = `Array ArrayBuffer BigInt Boolean DataView Date Error FinalizationRegistry Function Iterator Map Number
  Object Promise RegExp Set String Symbol Uint8Array WeakMap WeakRef WeakSet`.split(/\s+/);
const ITERATORS = {
  ArrayIterator: "[].values()",
  MapIterator: "new Map().keys()",
  SetIterator: "new Set().keys()",
  StringIterator: '""[Symbol.iterator]()',
};
const GENERATORS = { Generator: "function* () {}", AsyncGenerator: "async function* () {}" };

const DECLARATION = /^( *)(?:declare )?(?:interface|namespace) (\w+)[^{]*\{\r?\n(.*?)^\1\}/gms;
const METHOD = /^\s+(?:function )?(?!new\b)(\w+)[<(]/gm;

/** @returns {Map<string, string[]>} The methods of each interface and namespace. */
function readDeclarations() {
  const compiler = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  const folder = path.join(path.dirname(createRequire(import.meta.url).resolve(compiler)), "lib");
  const declared = new Map();
  for (const file of readdirSync(folder).filter((name) => /^lib\.es(?!.*intl|.*temporal).*\.d\.ts$/.test(name))) {
    const text = readFileSync(path.join(folder, file), "utf8").replace(/\/\*.*?\*\//gs, "");
    for (const [, , name, members] of text.matchAll(DECLARATION)) {
      const methods = Array.from(members.matchAll(METHOD), (match) => match[1]);
      declared.set(name, [...(declared.get(name) ?? []), ...methods]);
    }
  }
  return declared;
}

function listHolders() {
  const declared = readDeclarations();
  const methodsOf = (/** @type {string} */ name) => declared.get(name) ?? [];
  /** @type {Holder[]} */
  const holders = [];
  /** @param {string} id @param {string} expression @param {string[]} methods */
  function add(id, expression, methods) {
    holders.push({ id, expression, methods: new Set(methods) });
  }

  // TypeScript repeats the methods of %TypedArray% for each kind of array, and describes iterators by their protocol.
  const typedStatics = methodsOf("Int8ArrayConstructor");
  const typedMethods = methodsOf("Int8Array");
  declared.set("Iterator", methodsOf("IteratorObject"));
  declared.set(
    "Uint8Array",
    methodsOf("Uint8Array").filter((name) => !typedMethods.includes(name)),
  );
  declared.set(
    "Uint8ArrayConstructor",
    methodsOf("Uint8ArrayConstructor").filter((name) => !typedStatics.includes(name)),
  );
  declared.set("Error", ["toString"]);
  declared.set("ErrorConstructor", [...methodsOf("ErrorConstructor"), "captureStackTrace"]);
  declared.set("RegExp", [...methodsOf("RegExp"), "toString"]);
  declared.set("Boolean", [...methodsOf("Boolean"), "toString"]);

  for (const name of NAMESPACES) add(name, name, methodsOf(name));
  for (const name of CLASSES) {
    // RegExp's statics are mostly accessors, which are dear to save.
    const statics = name === "RegExp" ? [] : methodsOf(`${name}Constructor`);
    if (statics.length > 0) add(name, name, statics);
    add(`${name}Prototype`, `${name}.prototype`, methodsOf(name));
  }
  add("TypedArray", "Int8Array.__proto__", typedStatics);
  add("TypedArrayPrototype", "Int8Array.prototype.__proto__", typedMethods);
  for (const [name, sample] of Object.entries(ITERATORS)) add(`${name}Prototype`, `${sample}.__proto__`, ["next"]);
  for (const [name, sample] of Object.entries(GENERATORS)) {
    add(`${name}Prototype`, `(${sample}).__proto__.prototype`, ["next", "return", "throw"]);
  }
  add("AsyncIteratorPrototype", `(${GENERATORS.AsyncGenerator}).__proto__.prototype.__proto__`, []);
  return holders;
}

export const HOLDERS = listHolders();

const byId = new Map(HOLDERS.map((holder) => [holder.id, holder]));
const TYPED_ARRAY = /^((?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array)(\.prototype)?$/;

/** @param {string} name */
export function isTypedArrayClass(name) {
  return TYPED_ARRAY.test(name);
}

/**
 * The holders in which a property of `expression`, such as `Math` or `Int8Array.prototype`, is looked for.
 * @param {string} expression
 * @returns {Holder[]}
 */
export function holdersBehind(expression) {
  const ids = [expression.replace(".prototype", "Prototype")];
  if (TYPED_ARRAY.test(expression)) ids.push(expression.endsWith(".prototype") ? "TypedArrayPrototype" : "TypedArray");
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** Whether its methods do not work without their `this`. @param {Holder} holder */
export function needsReceiver({ id }) {
  return id.endsWith("Prototype") || id === "Promise" || id === "TypedArray";
}

/** An object literal of every holder, by id. */
export const HOLDERS_LITERAL = `{${HOLDERS.map(({ id, expression }) => `${id}: ${expression}`)}}`;
