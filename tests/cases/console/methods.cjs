// Groups indent every line, counters count, and tables line up.
console.group("outer", 1);
console.log("two\nlines", { nested: { deep: { deeper: { deepest: 1 } } } });
console.groupCollapsed();
console.count();
console.count("label");
console.count();
console.countReset();
console.count();
console.groupEnd();
console.dir({ a: { b: {} } }, { depth: 0 });
console.groupEnd();
console.groupEnd();

console.table([{ a: 1, b: "x" }, { b: "日本語", c: { d: 1, e: 2, f: 3 } }, 2]);
console.table({ first: { a: 1, b: 2 }, second: { a: [1, 2, 3, 4] } }, ["a", "z"]);
console.table([[1, 2], [3]]);
console.table(new Map([["key", { a: 1 }]]));
console.table(new Set([1, "two"]));
console.table([]);
console.table("not tabular");

// These go through the console's own methods, where a script can catch them.
console.warn = console.log;
console.assert(true, "never shown");
console.assert(false);
console.assert(false, "%d left", 3);
console.assert(false, { a: 1 });
console.error = function traced(text) {
  console.log(text.split("\n")[0], text.split("\n")[1].includes("at caller "));
};
(function caller() {
  console.trace("here %d", 1);
})();
