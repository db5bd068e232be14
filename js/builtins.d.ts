// The table of built-ins that a lower floor may ask for by name, since it may not import them.
// docs/architecture.md has the floors.

interface Builtins {
  "fetch/fetch": typeof import("./fetch/fetch.ts");
  "fetch/undici": typeof import("./fetch/undici.ts");
  "node/absent/exports": typeof import("./node/absent/exports.ts");
  "node/console": typeof import("./node/console.ts");
  "node/crypto/random": typeof import("./node/crypto/random.ts");
  "node/process": typeof import("./node/process.ts");
  "node/process/stdio": typeof import("./node/process/stdio.ts");
  "node/url": typeof import("./node/url.ts");
  "node/util/inspect": typeof import("./node/util/inspect.ts");
  "tickloop/app/scripting": typeof import("./tickloop/app/scripting.ts");
}

/** That file's exports. As with `import defer`, it loads when one of them is first read. */
declare function builtin<Id extends keyof Builtins>(id: Id): Builtins[Id];
