"""CommonJS, and how it meets ES modules."""


def test_require_searches_extensions_and_folders(output):
    assert output({
        "main.cjs": """
            console.log(require("./file"), require("./data"), require("./folder"), require("./package"));
            console.log(require.resolve("./folder"), require.resolve("timers"));
            console.log(require.resolve("./index", { paths: ["absent", "folder"] }));
        """,
        "file.js": 'module.exports = "file";',
        "data.json": "[1]",
        "folder/index.js": 'module.exports = "index";',
        "package/package.json": {"main": "lib/start"},
        "package/lib/start.js": 'module.exports = "main";',
    }) == ["file [ 1 ] index main", "folder/index.js timers", "folder/index.js"]


def test_module_objects(output):
    assert output({
        "main.cjs": """
            const child = require("./lib/child.cjs");
            console.log(require.main === module, module.id, module.loaded, this === exports, __filename);
            console.log(child.isMain, child.module.parent === module, module.children[0].loaded, child.module.paths[0]);
            return;
            console.log("never");
        """,
        "lib/child.cjs": "module.exports = { isMain: require.main === module, module };",
    }) == ["true . false true main.cjs", "false true true lib/node_modules"]


def test_a_cycle_sees_what_has_been_exported_so_far(output):
    assert output({
        "main.cjs": 'exports.early = 1; require("./other.cjs"); exports.late = 2;',
        "other.cjs": 'console.log(require("./main.cjs"));',
    }) == ["{ early: 1 }"]


def test_a_module_runs_again_after_it_fails_or_leaves_the_cache(output):
    assert output({
        "main.cjs": """
            try { require("./count.cjs"); } catch (error) { console.log(error.message); }
            console.log(require("./count.cjs"), require("./count.cjs"));
            delete require.cache[require.resolve("./count.cjs")];
            console.log(require("./count.cjs"));
        """,
        "count.cjs": """
            module.exports = globalThis.runs = (globalThis.runs ?? 0) + 1;
            if (runs === 1) throw new Error("first");
        """,
    }) == ["first", "2 2", "3"]


def test_require_of_an_es_module(output):
    assert output({
        "main.cjs": """
            console.log(require("./named.mjs"), require("./default.mjs").__esModule, require("./whole.mjs"));
            import("./named.mjs").then((space) => console.log(space === require("./named.mjs")));
            for (const name of ["./above.mjs", "./cycle.mjs"]) {
              try { require(name); } catch (error) { console.log(error.code); }
            }
        """,
        "named.mjs": "export const a = 1;",
        "default.mjs": "export default 1;",
        "whole.mjs": 'const whole = "whole"; export { whole as "module.exports" };',
        "above.mjs": 'import "./waits.mjs";',
        "waits.mjs": 'console.log("never"); await 1;',
        "cycle.mjs": 'import "./back.cjs";',
        "back.cjs": 'require("./cycle.mjs");',
    }) == [
        "[Module: null prototype] { a: 1 } true whole",
        "ERR_REQUIRE_ASYNC_MODULE",
        "ERR_REQUIRE_CYCLE_MODULE",
        "true",
    ]


def test_imports_from_commonjs(output):
    assert output({
        "main.mjs": """
            import "./first.mjs";
            import whole, { count, bump, got } from "./lib.cjs";
            import * as star from "./star.mjs";
            import { got as passed } from "./star.mjs";
            bump();
            console.log(count, whole.count, got, passed, star.got, whole.default);
        """,
        "first.mjs": 'console.log("first");',
        "star.mjs": 'export * from "./lib.cjs";',
        "lib.cjs": """
            console.log("lib");
            const inner = { got: "got" };
            Object.defineProperty(exports, "__esModule", { value: true });
            Object.defineProperty(exports, "got", { enumerable: true, get: function () { return inner.got; } });
            exports.count = 0;
            exports.bump = () => exports.count++;
            exports.default = "own default";
        """,
    }) == ["first", "lib", "0 1 got got got own default"]


def test_computed_names_can_be_imported_unlike_in_node(output):
    assert output({
        "main.mjs": 'import { ab } from "./lib.cjs"; console.log(ab);',
        "lib.cjs": 'module.exports = { ["a" + "b"]: 1 };',
    }) == ["1"]


def test_node_module(output):
    assert output({
        "main.mjs": """
            import Module, { builtinModules, createRequire, isBuiltin } from "node:module";
            const forms = [import.meta.url, new URL(import.meta.url), import.meta.filename, `${import.meta.dirname}/`];
            console.log(forms.map((form) => createRequire(form)("./a.cjs") instanceof Module).join());
            console.log(builtinModules.includes("timers/promises"), isBuiltin("node:timers"), isBuiltin("rxjs"));
            try { createRequire("relative.js"); } catch (error) { console.log(error.code); }
        """,
        "a.cjs": "module.exports = module;",
    }) == ["true,true,true,true", "true true false", "ERR_INVALID_ARG_VALUE"]
