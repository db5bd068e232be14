"""ES modules by the specification."""

import pytest


def test_every_form_of_import_and_export(output):
    assert output({
        "main.mjs": """
            import first, { a, b as renamed, "odd name" as odd, default as again } from "./forms.mjs";
            import other, * as all from "./again.mjs";
            import {} from "./forms.mjs";
            import "./forms.mjs";
            console.log(first === again, other === first, a, renamed, odd, all.space.a, all.imported);
            console.log(Object.keys(all).join());
        """,
        "forms.mjs": """
            export const { a, rest: [b] } = { a: 1, rest: [2] };
            export let c, δ = 4;
            export function f() {}
            export async function* g() {}
            export class K {}
            const hidden = 3;
            export { hidden as "odd name" };
            export default {};
        """,
        "again.mjs": """
            export * from "./forms.mjs";
            export * as space from "./forms.mjs";
            export { default, b as bee } from "./forms.mjs";
            import { δ as imported } from "./forms.mjs";
            export { imported };
        """,
    }) == ["true true 1 2 3 1 4", "K,a,b,bee,c,default,f,g,imported,odd name,space,δ"]


DEFAULT_EXPORTS = [
    ("function () {}", "default"),
    ("async /* ( */ function\n*() {}", "default"),
    ("function own() {}", "own"),
    ("class {}\n[1].length", "default"),
    ("class Own {}", "Own"),
    ("(() => {}) // the end", "default"),
    ("(0, function () {});", ""),
]


def test_name_of_a_default_export(import_each):
    values = {f"{index}.mjs": f"export default {text}" for index, (text, _) in enumerate(DEFAULT_EXPORTS)}
    readers = [("a.mjs", f'import value from "../{file}"; export default value.name;') for file in values]
    assert import_each(readers, values) == [name for _, name in DEFAULT_EXPORTS]


def test_bindings_are_live_and_read_only(output):
    assert output({
        "main.mjs": """
            import { count, bump, receiver } from "./counter.mjs"
            import * as counter from "./counter.mjs"
            bump()
            bump``
            console.log(count, counter.count, { count }, receiver(), receiver?.(), eval("count"))
            const writes = [() => count++, () => ({ count } = {}), () => ({ count = 1 } = {}), () => counter.count = 1]
            for (const write of writes) {
              try { write() } catch (error) { console.log(error.name) }
            }
        """,
        "counter.mjs": """
            export let count = 0;
            export const bump = () => count++;
            export function receiver() { return this; }
        """,
    }) == ["2 2 { count: 2 } undefined undefined 2", *["TypeError"] * 4]


def test_only_an_unshadowed_name_means_the_import(output):
    assert output({
        "main.mjs": """
            import { x } from "./x.mjs";
            const seen = [];
            (function () { seen.push(x); { var x; } })();
            ((x) => seen.push(x))("parameter");
            ((first = x) => { var x = "body"; seen.push(first, x); })();
            try { throw ["caught"]; } catch ([x]) { seen.push(x); }
            for (const x of ["loop"]) seen.push(x);
            switch (x) { case "import": let x = "case"; seen.push(x); }
            { function x() {} seen.push(typeof x); }
            seen.push((function x() { return typeof x; })(), class x { static own = typeof x; }.own);
            class Members { x = x; static [x] = "computed"; static { var x = "static"; seen.push(x); } }
            x: for (;;) break x;
            console.log(seen.join(), new Members().x, Members.import, { x: 1 }.x);
        """,
        "x.mjs": 'export const x = "import";',
    }) == [",parameter,import,body,caught,loop,case,function,function,function,static import computed 1"]


def test_a_cycle_sees_hoisted_functions_and_nothing_else(output):
    assert output({
        "main.mjs": """
            import "./early.mjs";
            export function hoisted() { return "hoisted"; }
            export default function () { return "nameless"; }
            export var plain = 1;
            export const late = 2;
            console.log("main");
        """,
        "early.mjs": """
            import nameless, { hoisted, plain, late } from "./main.mjs";
            console.log(hoisted(), nameless(), plain);
            try { late; } catch (error) { console.log(error.name); }
        """,
    }) == ["hoisted nameless undefined", "ReferenceError", "main"]


def test_a_waiting_module_holds_its_importers_and_not_its_siblings(output):
    assert output({
        "main.mjs": 'import "./above.mjs"; import "./quick.mjs"; import "./plain.mjs"; console.log("main");',
        "above.mjs": 'import { value } from "./slow.mjs"; console.log("above", value);',
        "slow.mjs": 'console.log("slow"); export const value = await new Promise((done) => setImmediate(done, 7));',
        "quick.mjs": 'console.log("quick"); for await (const _ of [1]); console.log("quick ends");',
        "plain.mjs": 'console.log("plain");',
    }) == ["slow", "quick", "plain", "quick ends", "above 7", "main"]


@pytest.mark.parametrize("wait", ["", "await 0;"])
def test_a_failed_module_runs_once_and_keeps_its_error(output, wait):
    assert output({
        "main.mjs": """
            const errors = [];
            for (const name of ["above", "bad", "above"]) await import(`./${name}.mjs`).catch((e) => errors.push(e));
            console.log(errors.length, new Set(errors).size);
        """,
        "above.mjs": 'import "./bad.mjs"; console.log("above");',
        "bad.mjs": f'console.log("bad"); {wait} throw new Error("no");',
    }) == ["bad", "3 1"]


def test_dynamic_import(output):
    assert output({
        "main.cjs": """
            (async () => {
              const [one, two, fresh] = await Promise.all(["", "", "?fresh"].map((end) => import(`./a.mjs${end}`)));
              console.log(one === two, one === fresh, fresh.url.endsWith("a.mjs?fresh"));
              for (const options of [1, { with: 1 }, { with: { type: 1 } }]) {
                await import("./a.mjs", options).catch((error) => console.log(error.name));
              }
            })();
        """,
        "a.mjs": "await 0; export const url = import.meta.url;",
    }) == ["true false true", *["TypeError"] * 3]


def test_namespace_objects(output):
    assert output({
        "main.mjs": """
            import * as space from "./a.mjs";
            import { types } from "node:util";
            console.log(space, types.isModuleNamespaceObject(space), types.isProxy(space), Object.isSealed(space));
            const descriptor = Object.getOwnPropertyDescriptor(space, "b");
            console.log(JSON.stringify(descriptor), Reflect.deleteProperty(space, "b"));
        """,
        "a.mjs": "export const b = 1, a = 2;",
    }) == [
        "[Module: null prototype] { a: 2, b: 1 } true false true",
        '{"value":1,"writable":true,"enumerable":true,"configurable":false} false',
    ]


def test_conflicting_star_exports_cancel(output):
    assert output({
        "main.mjs": """
            console.log(Object.keys(await import("./both.mjs")));
            await import("./asks.mjs").catch((error) => console.log(error.message));
        """,
        "asks.mjs": 'import { clash } from "./both.mjs";',
        "both.mjs": 'export * from "./a.mjs"; export * from "./b.mjs"; export * from "./both.mjs";',
        "a.mjs": "export const clash = 1, same = 2; export default 3;",
        "b.mjs": 'export const clash = 1; export { same } from "./a.mjs";',
    }) == ["[ 'same' ]", "The requested module './both.mjs' contains conflicting star exports for name 'clash'"]


def test_import_meta(output):
    assert output({
        "a b/main.mjs": """
            import { main } from "./other.mjs";
            const { url, filename, dirname, resolve } = import.meta;
            console.log(url, filename, dirname, import.meta.main, main, this, typeof require);
            console.log(resolve("./other.mjs"), resolve("../absent.js"), resolve("timers"));
        """,
        "a b/other.mjs": "export const { main } = import.meta;",
    }) == [
        "file://a%20b/main.mjs a b/main.mjs a b true false undefined undefined",
        "file://a%20b/other.mjs file://absent.js node:timers",
    ]


def test_json_modules(output):
    assert output({
        "main.mjs": """
            import data from "./data.json" with { type: "json" };
            import { createRequire } from "node:module";
            console.log(data, data === createRequire(import.meta.url)("./data.json"));
            for (const [name, type] of [["./data.json"], ["./main.mjs", "json"], ["./data.json", "toml"]]) {
              await import(name, type && { with: { type } }).catch((error) => console.log(error.code));
            }
        """,
        "data.json": {"a": 1},
    }) == [
        "{ a: 1 } true",
        "ERR_IMPORT_ATTRIBUTE_MISSING",
        "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
        "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
    ]


def test_imports_of_a_built_in_follow_patches_only_when_asked(output):
    assert output({
        "main.mjs": """
            import timers, { setTimeout } from "node:timers";
            import { syncBuiltinESMExports } from "node:module";
            timers.setTimeout = "patched";
            console.log(typeof setTimeout);
            syncBuiltinESMExports();
            console.log(setTimeout);
        """,
    }) == ["function", "patched"]


def test_a_stalled_await_is_named(run):
    result = run({"main.mjs": 'import "./stuck.mjs";', "stuck.mjs": "await 1;\nawait new Promise(() => {});"})
    assert result.returncode == 13
    assert "stuck.mjs:2" in result.stderr


def test_a_stalled_import_that_nobody_awaits_is_no_failure(output):
    assert output({"main.mjs": 'import("./stuck.mjs");', "stuck.mjs": "await new Promise(() => {});"}) == []


def test_loading_survives_patched_prototypes_unlike_in_node(output):
    assert output({
        "main.cjs": """
            const { log } = console;
            log("ready");
            for (const type of [Array, Map, Set]) {
              for (const key of ["push", "sort", "forEach", "get", "has", "add", "map"]) delete type.prototype[key];
            }
            delete Array.prototype[Symbol.iterator];
            (async () => log((await import("./a.mjs")).default, require("./b.cjs").b))();
        """,
        "a.mjs": 'import { b } from "./b.cjs"; export default await b;',
        "b.cjs": 'exports.b = "b";',
    }) == ["ready", "b b"]


def test_a_statement_may_start_with_an_imported_call_that_is_rewritten_further(output):
    assert output({
        "main.mjs": """
            import { start } from "./start.mjs"
            const { log } = console
            start("call").then(log, log)
            start`tag`.then(log, log)
            async function inner() { start("first").then(log, log); await 0 }
            inner()
        """,
        "start.mjs": "export const start = async (text) => `${text}`;",
    }) == ["call", "tag", "first"]
