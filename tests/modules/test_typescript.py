"""TypeScript and `using`. Node runs less of TypeScript than this."""

import pytest


def test_syntax_that_needs_code(output):
    assert output({
        "main.ts": """
            import { Colour, Shapes } from "./lib.ts";
            const enum Local { one = 1 }
            abstract class Base<T> {
              constructor(protected readonly value: T, public other = <number>2) {}
              field = "field";
            }
            class Point extends Base<string> {}
            console.log(Colour.green, Colour[0], Shapes.Round.sides, Local.one, new Point("value") satisfies object);
        """,
        "lib.ts": """
            export enum Colour { red, green }
            export namespace Shapes.Round { export const sides = 0; }
        """,
    }) == ["1 red 0 1 Point { value: 'value', other: 2, field: 'field' }"]


def test_imports_find_typescript_files(output):
    assert output({
        "main.ts": """
            import a from "./a";
            import b from "./b.js";
            import c from "./c";
            import d from "./d.mjs";
            import e from "./e.cjs";
            import f from "./f.json";
            console.log(a, b, c, d, e, f);
        """,
        "a.ts": 'export default "a" as string;',
        "b.ts": 'export default "b" as string;',
        "c/index.ts": 'export default "c" as string;',
        "d.mts": 'export default "d" as string;',
        "e.cts": 'import b = require("./b"); export = b.default + "e";',
        "f.json": '"f"',
    }) == ["a b c d be f"]


def test_an_import_by_require_can_stand_beside_others(output):
    assert output({
        "main.ts": 'import a = require("./a.cjs"); import b from "./a.cjs"; console.log(a, b);',
        "a.cjs": 'module.exports = "a";',
    }) == ["a a"]


@pytest.mark.parametrize("name", ["main.cts", "main.ts", "main.mts"])
def test_an_export_assignment_in_an_es_module_is_refused_before_it_runs(run, name):
    result = run({
        name: 'import { x } from "./x.ts";\nconsole.log("ran");\nexport = x;\nconsole.log("on");',
        "x.ts": "export const x = 1;",
    })
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{name}:3:10\n")
    assert "`export =` cannot be used in an ES module" in result.stderr


def test_an_export_assignment_can_stand_beside_an_import_of_types(output):
    assert output({
        "main.ts": 'import a from "./a.cts"; console.log(a);',
        "a.cts": 'import type { Size } from "./size.ts"; const size: Size = 1; export = size;',
    }) == ["1"]


def test_types_can_be_imported_and_exported_like_values(output):
    assert output({
        "main.ts": """
            import Options, { Shape, Size, area } from "./index";
            import { Declared } from "./declared";
            const shape: Shape & Declared & Options = { side: 3 as Size };
            console.log(area(shape), Object.keys(await import("./index")));
        """,
        "index.ts": """
            import { Size } from "./shapes";
            export { Shape, area } from "./shapes";
            interface Options {}
            export { Size, Options };
            export default Options;
        """,
        "shapes.ts": """
            export interface Shape { side: number }
            export type Size = number;
            export const area = (shape: Shape) => shape.side ** 2;
        """,
        "declared.d.ts": "export interface Declared {}",
    }) == ["9 [ 'area' ]"]


def test_an_import_that_is_used_only_in_types_loads_nothing(output):
    assert output({
        "base.ts": """
            import { Derived } from "./derived";
            import { Worker } from "node:worker_threads";
            export class Base { next?: Derived | Worker }
            import("./derived").then((space) => console.log(space.Derived.name));
        """,
        "derived.ts": 'import { Base } from "./base"; export class Derived extends Base {}',
    }) == ["Derived"]


@pytest.mark.parametrize("needs_code", ["", "enum Unused { a }"])
def test_braces_that_hold_only_types_load_nothing(output, needs_code):
    assert output({
        "main.ts": """
            import { type A } from "types-only";
            export { type B } from "./declarations";
            import { type C } from "./effect";
            import "./effect";
        """ + needs_code,
        "effect.ts": 'console.log("effect");',
    }) == ["effect"]


def test_a_file_of_types_adds_nothing_to_a_star_export(output):
    assert output({
        "main.cts": 'console.log(require("./index"));',
        "index.ts": 'export * from "./types"; export const a = 1;',
        "types.ts": "export type A = 1;",
    }) == ["[Module: null prototype] { a: 1 }"]


RESOURCES = """
    const log = console.log;
    const sync = (name) => ({ [Symbol.dispose]() { log(name); } });
    const slow = (name) => ({ async [Symbol.asyncDispose]() { await new Promise(setImmediate); log(name); } });
"""


@pytest.mark.parametrize("name", ["main.cjs", "main.mjs", "main.ts"])
def test_using(output, name):
    assert output({name: RESOURCES + """
        using last = sync("last");
        using timer = setTimeout(log, 60_000, "never");
        function early() {
          "use strict"
          using a = sync("a"), none = null, b = sync("b")
          return hoisted()
          function hoisted() { log(this) }
        }
        early();
        for (using item of [sync("one"), sync("two")]) log("body");
        class Static { static { using block = sync("static"); } }
        try {
          using bad = { [Symbol.dispose]() { throw "second"; } };
          throw "first";
        } catch ({ name, error, suppressed }) { log(name, error, suppressed); }
        try { using plain = {}; } catch (error) { log(error.name); }
    """}) == [
        "undefined", "b", "a", "body", "one", "body", "two", "static",
        "SuppressedError second first", "TypeError", "last",
    ]


def test_using_at_the_head_of_a_loop(output):
    assert output({"main.mjs": RESOURCES + """
        let turn = 0;
        outer: for (using once = sync("once"), other = null; turn < 2; log(turn++)) continue outer;
    """}) == ["0", "1", "once"]


def test_await_using(output):
    assert output({
        "main.mjs": 'import { kept } from "./lib.mjs"; console.log("main", kept);',
        "lib.mjs": RESOURCES + """
            await using top = slow("top");
            export const kept = "kept";
            {
              await using a = slow("a"), b = sync("b");
              using c = sync("c");
            }
            for await (await using item of [slow("item")]) log("body");
            { queueMicrotask(() => log("job")); await using none = null; }
            log("end");
        """,
    }) == ["c", "b", "a", "body", "item", "job", "end", "top", "main kept"]


UNSUPPORTED = [
    ("a.ts", "\n@sealed\nclass A {}", "Decorators are not supported"),
    ("a.ts", "enum E {}; class A {\n  @bound run() {} }", "Decorators are not supported"),
    ("a.ts", "class A { constructor(\n  @Inject() private b: B) {} }", "Decorators are not supported"),
    ("a.js", "class A {\n  @bound run() {} }", "Decorators are not supported"),
    ("a.js", "\nconst a = <b>c</b>;", "JSX is not supported"),
    ("a.ts", "\nconst a = <b>c</b>;", "JSX is not supported"),
    ("a.ts", '\nconst a = <b c="d" />;', "JSX is not supported"),
    ("a.ts", "class A {\n  accessor b = 1 }", "Fields with `accessor` are not supported"),
]


def test_unsupported_syntax_is_named(import_each):
    for (name, source, wanted), stack in zip(UNSUPPORTED, import_each([row[:2] for row in UNSUPPORTED]), strict=True):
        assert wanted in stack and stack.splitlines()[1].startswith(f"    at {name}:2:"), source
