"""JSX gives the calls that tsc makes of it. For more random elements, set TICKLOOP_SEEDS."""

import json
import os
import random
import subprocess

import pytest

RUNTIME = """
    export const Fragment = "%(name)s.Fragment";
    export const jsx = (...parts) => ["%(name)s.jsx", ...parts];
    export const jsxs = (...parts) => ["%(name)s.jsxs", ...parts];
"""
EXPORTS = {".": "./index.js", "./jsx-runtime": "./jsx-runtime.js"}
PACKAGES = {
    path: content
    for name in ("react", "ui")
    for path, content in {
        f"node_modules/{name}/package.json": {"type": "module", "exports": EXPORTS},
        f"node_modules/{name}/jsx-runtime.js": RUNTIME % {"name": name},
        f"node_modules/{name}/index.js": f'export const createElement = (...parts) => ["{name}.create", ...parts];',
    }.items()
}

FACTORIES = """
    const h = (...parts) => ["h", ...parts], F = "F";
    const React = { createElement: (...parts) => ["React", ...parts], Fragment: "React.Fragment" };
"""
SHOW_FRAGMENT = FACTORIES + "console.log((<></>).slice(0, 2).join(' '));"

TAGS = ["a", "my-tag", "svg:path", "Thing", "things.one", "_under", "$", "é"]
TEXTS = [
    "a", " ", "  b c ", "\n", "\n   ", "\t", "&amp;", "&nbsp;", "&#32;", "&#x1F600;", "&bogus;", "& ", "\u00a0", "é😀",
    '"', "'", "\\", "//", "/* c */", "`", "$", "&constructor;",
]
EXPRESSIONS = [
    "1", "(1, 2)", "'}' as string", "/* c */ 3", "4 // c\n", "{ a: 1 }", "`${5}`", "1 < 2", "/>/.source",
    "(<T,>(a: T) => a)(6)", "list.length! > 1", "await 7",
]
SCOPE = """
    export const h = (...parts: unknown[]) => parts, F = "F";
    const Thing = "thing", things = { one: 1 }, _under = "under", $ = "dollar", é = "accent", list = [8, 9];
"""


def random_element(rng, depth=0):
    def space():
        return rng.choice([" ", "\n  ", " /* c */ ", " // c\n"])

    def text(without=""):
        return "".join(rng.choices([part for part in TEXTS if part not in without], k=rng.randrange(5)))

    def container():
        inner = random_element(rng, depth + 1) if depth < 3 and rng.random() < 0.3 else rng.choice(EXPRESSIONS)
        return "{" + inner + "}"

    def attribute(name):
        values = ["", f'="{text(chr(34))}"', f"='{text(chr(39))}'", f"={container()}", "=<b/>"]
        return rng.choice(["{...things}", *(name + value for value in values)])

    def child():
        others = [text(), text(), container(), "{}", "{/* c */}", "{...list}"]
        return random_element(rng, depth + 1) if depth < 3 and rng.random() < 0.3 else rng.choice(others)

    children = "".join(child() for _ in range(rng.randrange(4)))
    if rng.random() < 0.15:
        return f"<>{children}</>"
    tag = rng.choice(TAGS)
    names = rng.sample(["id", "key", "data-x", "xml:lang", "class"], rng.randrange(4))
    head = tag + "".join(space() + attribute(name) for name in names)
    return f"<{head}>{children}</{tag}>" if children else f"<{head} />"


@pytest.mark.parametrize("seed", range(int(os.environ.get("TICKLOOP_SEEDS", "1"))))
@pytest.mark.parametrize("options", [
    {"jsx": "react", "jsxFactory": "h", "jsxFragmentFactory": "F"},
    {"jsx": "react-jsx", "jsxImportSource": "ui"},
], ids=["classic", "automatic"])
def test_random_elements_give_what_tsc_gives(output, write, root, tmp_path, options, seed):
    rng = random.Random(seed)
    elements = [random_element(rng) for _ in range(150)]
    source = SCOPE + "".join(f"console.log(JSON.stringify({element}));\n" for element in elements)
    options = {**options, "noCheck": True, "target": "esnext", "module": "preserve", "outDir": "out", "types": []}
    # With an enum, the types cannot just be blanked.
    sources = {"plain.tsx": source.encode(), "generated.tsx": b"enum E { a }" + source.encode()}
    write({**sources, **PACKAGES, "tsconfig.json": {"compilerOptions": options}})
    subprocess.run(["node", root / "node_modules/typescript/bin/tsc"], cwd=tmp_path, check=True)

    wanted = output({"main.mjs": "import './out/plain.js'"})
    assert len(wanted) == len(elements)
    for name, text in [*sources.items(), ("windows.tsx", b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode())]:
        for element, line, wanted_line in zip(elements, output({name: text}), wanted, strict=True):
            assert json.loads(line) == json.loads(wanted_line), element


def config(**options):
    return {"compilerOptions": options}


SETTINGS = [
    ({}, "", "React React.Fragment"),
    ({}, "/** @jsx h */ /* @jsxFrag F*/", "h F"),
    ({}, "#!/bin/tickloop\n// @jsx h\n", "h React.Fragment"),
    ({}, "/**\n * @jsxImportSource ui\n */", "ui.jsx ui.Fragment"),
    ({}, "/** @jsxRuntime automatic */ 'use strict'\n", "react.jsx react.Fragment"),
    ({}, "'@jsx h'; // a@jsx h\n", "React React.Fragment"),
    ({}, "/** @jsx h */ import type { A } from 'a'; enum E { a }", "h React.Fragment"),
    ({"tsconfig.json": config(jsxFactory="h", jsxFragmentFactory="F")}, "", "h F"),
    ({"jsconfig.json": config(jsx="React-JSX")}, "export {};", "react.jsx react.Fragment"),
    ({"tsconfig.json": config(jsx="preserve", jsxImportSource="ui")}, "", "ui.jsx ui.Fragment"),
    ({"tsconfig.json": config(jsx="react", jsxImportSource="ui")}, "", "React React.Fragment"),
    ({"tsconfig.json": config(jsx="react-jsxdev")}, "/** @jsx h */", "h React.Fragment"),
    ({"tsconfig.json": config(jsx="react-jsx")}, "/** @jsxRuntime classic */", "React React.Fragment"),
    ({"tsconfig.json": "// nothing yet"}, "", "React React.Fragment"),
    (
        {"tsconfig.json": b'\xef\xbb\xbf{ // a "b\r\n"a": ["//,]\\"/*",/**/],'
                          b'"compilerOptions": {"jsxFactory": "h", //\r\n},}'},
        "",
        "h React.Fragment",
    ),
    (
        {
            "tsconfig.json": {"extends": ["./first", "shared", "shared/more"], **config(jsx=None)},
            "first.json": config(jsx="react-jsx", jsxFactory="wrong"),
            "node_modules/shared/tsconfig.json": config(jsxFactory="h"),
            "node_modules/shared/index.js": "",
            "node_modules/shared/more.json": config(jsxFragmentFactory="F"),
        },
        "",
        "h F",
    ),
    (
        {
            "tsconfig.json": {"files": [], "references": [{"path": "./absent.json"}, {"path": "./tsconfig.app.json"}]},
            "tsconfig.app.json": config(jsx="react-jsx"),
        },
        "",
        "react.jsx react.Fragment",
    ),
]


def in_folders(projects):
    """Each project in a folder of its own, and an entry that prints why any of them fails."""
    files = {f"p{index}/{name}": text for index, project in enumerate(projects) for name, text in project.items()}
    entries = [name for name in files if name.endswith("main.tsx")]
    report = "(error) => console.log(error.code, error.message)"
    return {"all.mjs": f"for (const name of {entries}) await import(`./${{name}}`).catch({report});", **files}


def test_settings_come_from_pragmas_and_the_nearest_config(output):
    projects = [{**files, "src/main.tsx": (head + SHOW_FRAGMENT).encode()} for files, head, _ in SETTINGS]
    assert output({**in_folders(projects), **PACKAGES}) == [wanted for _, _, wanted in SETTINGS]


BAD_CONFIGS = [
    ('{\n  "a": 1 // c\n  "b": 2 }', "tsconfig.json: unexpected string literal; expected '}' (line 3 column 3)"),
    ("{} /* open", "(line 1 column 4)"),
    ("[]", "it must hold an object"),
    ('{"a":' * 100, "it nests deeper than the limit of 64 levels"),
    ("{}".encode("utf-16"), "is not UTF-8 text"),
    ({"extends": "./absent"}, "cannot find './absent', which it extends"),
    ({"extends": "./tsconfig.json"}, '"extends" leads back to it'),
    ({"extends": 1}, '"extends" must be a string'),
    (config(jsx="vue"), '"jsx" must be "react", '),
    (config(jsxFactory=True), '"jsxFactory" must be a string'),
    (config(jsxFactory="run(),h"), 'The JSX factory must be a name such as h or React.createElement, and is "run(),h"'),
]


def test_a_bad_config_is_named(output):
    lines = output(in_folders([{"tsconfig.json": text, "main.tsx": "<a/>"} for text, _ in BAD_CONFIGS]))
    for (_, wanted), line in zip(BAD_CONFIGS, lines, strict=True):
        assert line.startswith("ERR_") and wanted in line


def test_only_a_file_with_jsx_reads_the_config(output):
    assert output({"main.ts": "console.log(1 as number)", "tsconfig.json": "broken"}) == ["1"]


def test_the_cache_follows_the_settings(output):
    for options, wanted in [
        ({}, "React React.Fragment"),
        ({"jsxFactory": "h"}, "h React.Fragment"),
        ({"jsxFragmentFactory": "h.name"}, "React h"),
        ({"jsx": "react-jsx"}, "react.jsx react.Fragment"),
        ({"jsxImportSource": "ui"}, "ui.jsx ui.Fragment"),
    ]:
        assert output({"main.jsx": SHOW_FRAGMENT, "tsconfig.json": config(**options), **PACKAGES}) == [wanted]


def test_imports_find_jsx_files_and_count_as_used(output):
    assert output({
        "main.ts": 'import a from "./a"; console.log(JSON.stringify(a));',
        "a.tsx": """
            /** @jsx h */
            import { h, Props } from "./b.js";
            import Thing, * as all from "./c";
            namespace N { export const Shared = "shared"; }
            namespace N { export const inner = <Shared Shared />; }
            const shadowed = (Thing: string) => <Thing<Props> __proto__="own" />;
            export default [<Thing>{shadowed("s")}</Thing>, <all.default />, await <p />, N.inner];
        """,
        "b.tsx": "export const h = (...parts: unknown[]) => parts; export interface Props {}",
        "c/index.jsx": 'export { default } from "./d";',
        "c/d.jsx": 'export default "thing";',
        "package.json": {"type": "commonjs"},
    }) == [
        '[["thing",null,["s",{"__proto__":"own"}]],["thing",null],["p",null],["shared",{"Shared":true}]]'
    ]


PLACES = """
    const h = (type%s) => { if (type === "bad") throw new Error("factory"); }, _jsx = 1;
    const fail = () => { throw new Error("child"); };
    for (const make of [
      () => <a b="c"
               d="e">
          some text {fail()}
        </a>,
      () => <a>&amp;<b c={1}/>  <bad/></a>,
    ]) try { make(); } catch ({ stack }) { console.log(stack.split("\\n")[2].match(/\\d+:\\d+/)[0]); }
"""


@pytest.mark.parametrize("name, types, tail", [
    ("a.jsx", "", ""), ("a.tsx", ": string", ""), ("a.tsx", "", "enum E {a}"),
])
def test_stacks_have_the_places_of_the_source(output, name, types, tail):
    files = {name: PLACES % types + "    " + tail, "tsconfig.json": config(jsxFactory="h")}
    assert output(files) == ["6:18", "8:29"]


FAULTS = [
    ("a.jsx", "\n<a></b>", "Expected corresponding JSX closing tag for <a>", "2:4"),
    ("a.tsx", "\n<a></b>", "Expected corresponding JSX closing tag for <a>", "2:"),
    ("a.jsx", "\n<a>text", "Unterminated JSX contents", "2:4"),
    ("a.jsx", "\n<a b={} />", "JSX attributes must only be assigned a non-empty expression", "2:6"),
    ("a.jsx", "\n<a b={...c} />", "Unexpected token '...'", "2:6"),
    ("a.jsx", "\n" + "<a>" * 2000, "nests deeper than the limit", "2:"),
]


def test_a_fault_has_its_place(import_each):
    for (name, _, wanted, place), stack in zip(FAULTS, import_each([row[:2] for row in FAULTS]), strict=True):
        assert wanted in stack and stack.splitlines()[1].startswith(f"    at {name}:{place}"), stack
