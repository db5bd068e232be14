"""Which file a specifier names, and how it is then parsed."""

import pytest

# Prints what each specifier resolves to, or its error's code, first for import and then for require.
PROBE = """
    import { createRequire } from "node:module";
    const require = createRequire(import.meta.url);
    for (const specifier of %r) {
      const imported = await import(specifier).then((space) => space.default, (error) => error.code);
      let required;
      try { required = require(specifier); } catch (error) { required = error.code; }
      console.log(imported, required);
    }
"""
NAMES_ITSELF = "module.exports = __filename;"


@pytest.fixture
def check(output):
    def check_specifiers(wanted, manifests, files):
        project = {"src/main.mjs": PROBE % list(wanted), **manifests, **dict.fromkeys(files, NAMES_ITSELF)}
        both = [result if " " in result else f"{result} {result}" for result in wanted.values()]
        assert dict(zip(wanted, output(project))) == dict(zip(wanted, both))

    return check_specifiers


def test_paths(check):
    check({
        "./a.js": "src/a.js",
        "./a": "ERR_MODULE_NOT_FOUND src/a.js",
        "./folder": "ERR_UNSUPPORTED_DIR_IMPORT src/folder/index.js",
        "./%61.js": "src/a.js MODULE_NOT_FOUND",
        "./folder%2Findex.js": "ERR_INVALID_MODULE_SPECIFIER MODULE_NOT_FOUND",
        "./notes.txt": "ERR_UNKNOWN_FILE_EXTENSION src/notes.txt",
        "node:absent": "ERR_UNKNOWN_BUILTIN_MODULE",
        "ftp://localhost/a.js": "ERR_UNSUPPORTED_ESM_URL_SCHEME MODULE_NOT_FOUND",
    }, {}, ["src/a.js", "src/folder/index.js", "src/notes.txt"])


def test_packages_without_exports(check):
    check({
        "near": "src/node_modules/near/index.js",
        "@scope/main": "node_modules/@scope/main/lib/index.js",
        "@scope/main/deep.js": "node_modules/@scope/main/deep.js",
        "@scope/main/deep": "ERR_MODULE_NOT_FOUND node_modules/@scope/main/deep.js",
        "absent": "ERR_MODULE_NOT_FOUND MODULE_NOT_FOUND",
        "broken": "ERR_INVALID_PACKAGE_CONFIG",
    }, {
        "node_modules/@scope/main/package.json": {"main": "lib"},
        "node_modules/broken/package.json": "{ main: 1 }",
    }, [
        "src/node_modules/near/index.js",
        "node_modules/near/index.js",
        "node_modules/@scope/main/lib/index.js",
        "node_modules/@scope/main/deep.js",
    ])


def test_exports(check):
    check({
        "p": "node_modules/p/import.js node_modules/p/require.js",
        "p/first": "node_modules/p/a.js",
        "p/fallback": "node_modules/p/a.js",
        "p/lib/a": "node_modules/p/a.js",
        "p/lib/special/a.js": "node_modules/p/special/a.js",
        "p/lib/private/a": "ERR_PACKAGE_PATH_NOT_EXPORTED",
        "p/a.js": "ERR_PACKAGE_PATH_NOT_EXPORTED",
        "p/lib/../a": "ERR_INVALID_MODULE_SPECIFIER",
        "p/outside": "ERR_INVALID_PACKAGE_TARGET",
        "p/lib/absent": "ERR_MODULE_NOT_FOUND MODULE_NOT_FOUND",
    }, {
        "node_modules/p/package.json": {"main": "a.js", "exports": {
            ".": {"browser": "./a.js", "node": {"import": "./import.js", "require": "./require.js"}},
            "./first": {"default": "./a.js", "node": "./import.js"},
            "./fallback": ["bare", {"deno": "./import.js"}, "./a.js"],
            "./lib/*": "./*.js",
            "./lib/special/*.js": "./special/*.js",
            "./lib/private/*": None,
            "./outside": "./../a.js",
        }},
    }, [f"node_modules/p/{name}.js" for name in ("import", "require", "a", "special/a", "private/a")])


def test_imports_and_self_reference(check):
    check({
        "#a": "lib/a.js lib/b.js",
        "#lib/b": "lib/b.js",
        "#package": "node_modules/p/index.js",
        "#absent": "ERR_PACKAGE_IMPORT_NOT_DEFINED",
        "own": "lib/a.js",
    }, {
        "package.json": {"name": "own", "exports": "./lib/a.js", "imports": {
            "#a": {"import": "./lib/a.js", "default": "./lib/b.js"}, "#lib/*": "./lib/*.js", "#package": "p",
        }},
    }, ["lib/a.js", "lib/b.js", "node_modules/p/index.js"])


def test_a_linked_package_lives_at_its_real_path(check, write, tmp_path):
    write({"store/p/index.js": 'module.exports = require("q");', "node_modules/.keep": ""})
    (tmp_path / "node_modules/p").symlink_to("../store/p")
    check({"p": "store/node_modules/q/index.js"}, {}, ["store/node_modules/q/index.js"])


TELL_KIND = 'console.log(typeof __dirname === "string" ? "commonjs" : "module");'
KINDS = [
    ("a.js", None, "", "commonjs"),
    ("a.js", None, "export {};", "module"),
    ("a.js", None, "import.meta;", "module"),
    ("a.js", None, "const require = 1;", "module"),
    ("a.js", "module", "", "module"),
    ("a", "module", "", "module"),
    ("a", None, "let a: 1;", "commonjs"),
    ("a.cjs", "module", "", "commonjs"),
    ("a.mjs", "commonjs", "", "module"),
    ("a.ts", None, "let a: 1;", "commonjs"),
    ("a.ts", None, "export let a: 1;", "module"),
    ("a.ts", "module", "let a: 1;", "module"),
    ("a.cts", "module", "let a: 1;", "commonjs"),
    ("a.mts", "commonjs", "let a: 1;", "module"),
    ("a.js", None, "await 1;", "module"),  # It finishes last.
]


def test_kind_of_file(output):
    files = {f"{index}/{name}": start + TELL_KIND for index, (name, _, start, _) in enumerate(KINDS)}
    manifests = {f"{index}/package.json": {"type": row[1]} if row[1] else {} for index, row in enumerate(KINDS)}
    main = "".join(f'import "./{name}";' for name in files)
    assert output({"main.mjs": main, **files, **manifests}) == [row[3] for row in KINDS]


@pytest.mark.parametrize(("start", "kind"), [("", "commonjs"), ("export {};", "module")])
def test_an_entry_needs_no_extension(output, start, kind):
    assert output({"a": start + TELL_KIND}) == [kind]


def test_import_meta_resolve_names_any_file(output):
    specifiers = [
        "./style.css", "./absent.png?v=1", "./node_modules/", "open/a.wasm", "open/absent.txt", "closed/data",
        "https://example.invalid/a/../b", "path", "node:absent", "data:text/plain,a", "absent", "closed/other",
    ]
    assert output({
        "main.mjs": f"""
            for (const specifier of {specifiers}) {{
              try {{ console.log(import.meta.resolve(specifier)); }} catch (error) {{ console.log(error.code); }}
            }}
        """,
        "style.css": "",
        "node_modules/open/a.wasm": "",
        "node_modules/closed/package.json": {"exports": {"./data": "./absent.bin"}},
    }) == [
        "file://style.css", "file://absent.png?v=1", "file://node_modules/", "file://node_modules/open/a.wasm",
        "file://node_modules/open/absent.txt", "file://node_modules/closed/absent.bin", "https://example.invalid/b",
        "node:path", "node:absent", "data:text/plain,a", "ERR_MODULE_NOT_FOUND", "ERR_PACKAGE_PATH_NOT_EXPORTED",
    ]


def test_no_package_stands_in_for_a_built_in(output):
    names = ["fs", "path", "wasi", "repl"]
    assert output({
        "main.cjs": f"""
            for (const name of {names}) {{
              try {{ console.log(require(name) === "package"); }} catch {{ console.log(false); }}
            }}
            console.log(require("fs/"));
        """,
        **{f"node_modules/{name}/index.js": 'module.exports = "package";' for name in names},
    }) == ["false"] * len(names) + ["package"]


def test_exports_of_false_leave_a_package_to_its_main(output):
    assert output({
        "main.cjs": 'console.log(require("a"), require("a/b")); import("a").then((a) => console.log(a.default));',
        "node_modules/a/package.json": {"exports": False, "main": "start.js"},
        "node_modules/a/start.js": "module.exports = 1;",
        "node_modules/a/b.js": "module.exports = 2;",
    }) == ["1 2", "1"]


def test_data_urls(output):
    assert output({"main.mjs": """
        import a from "data:text/javascript,import { sep } from 'path'; export default sep + '%C3%A9'";
        import b from "data:text/javascript;charset=utf-8;base64,ZXhwb3J0IGRlZmF1bHQgMg==#x";
        import c from "data:application/json,[3]" with { type: "json" };
        console.log(a, b, c);
        for (const url of ["text/plain,1", "text/javascript,import './a.js'", "text/javascript;base64,!"]) {
          await import(`data:${url}`).catch((error) => console.log(error.code));
        }
    """}) == ["/é 2 [ 3 ]", "ERR_UNKNOWN_MODULE_FORMAT", "ERR_UNSUPPORTED_RESOLVE_REQUEST", "ERR_INVALID_URL"]
