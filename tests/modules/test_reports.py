"""What a failure prints, and what `error.stack` holds. Columns are those that Node 26 gives."""

import pytest

FORMS = ["a.js", "a.cjs", "a.mjs", "a.ts", "a.cts", "a.mts"]


@pytest.mark.parametrize("name", ["a.cjs", "a.mjs", "a.ts"])
def test_an_uncaught_error(failure, name):
    assert failure({name: """
        function fail() { "é😀中"; throw new RangeError("too far"); }
        setTimeout(() => [1].forEach(() => fail()));
    """}).splitlines() == [
        f"{name}:1:33",
        'function fail() { "é😀中"; throw new RangeError("too far"); }',
        "                                 ^",
        "",
        "RangeError: too far",
        f"    at fail ({name}:1:33)",
        f"    at {name}:2:36",
        f"    at {name}:2:22",
    ]


PLACES = [
    *[(name, '"é😀中"; throw new RangeError("too far");', "1:15") for name in FORMS],
    ("a.mjs", 'import { f, o } from "../lib.mjs"; f(); f(o.stack, import.meta, await f()); o.absent.x;', "1:86"),
    ("a.mjs", 'import { o } from "../lib.mjs";\n{ using a = null; o(); }', "2:19"),
    ("a.cjs", "const a = 1; absent;", "1:14"),
    ("a.ts", 'let a: "é😀" = "é😀"; throw new Error(a);', "1:29"),
    ("a.ts", "function f<T>() { null!.x; }\nf<Map<1, 2>>();", "2:1"),
    ("a.ts", 'enum E { a = "é😀" }\n\n\ninterface I {}\n  "é😀"; throw new Error(E.a);', "5:16"),
    ("a.ts", 'import { f } from "../lib.mjs";\nenum E {}\n\n  f(); f(JSON.parse("{"));', "4:15"),
    ("a.cjs", 'class Own extends Error { constructor() { super("own"); } }\nthrow new Own();', "2:7"),
    ("a.cjs", "\n  setTimeout(1);", "2:3"),
]


def test_place_of_an_error(import_each):
    stacks = import_each([row[:2] for row in PLACES], {"lib.mjs": "export const f = () => {}, o = {};"})
    for (name, source, place), stack in zip(PLACES, stacks, strict=True):
        assert f"{name}:{place}" in stack.replace(")", "").replace("(", "").split(), source
        assert "tickloop" not in stack, source


@pytest.mark.parametrize(("name", "source", "place"), [
    ("a.cjs", '\n  throw "text";', "2:3"),
    ("a.mjs", "const value = { a: 1 };\n  throw value;", "2:3"),
    ("a.cjs", '\nPromise.reject(new Error("late"));', "2:16"),
    ("a.mjs", '\nimport "absent";', "2:8"),
    ("a.cjs", "\n\tlet a = ;", "2:10"),
    ("a.json", '{\n  "a": 1,,\n}', "2:10"),
])
def test_a_report_opens_with_the_place_and_its_line(failure, name, source, place):
    report = failure({name: source.encode()})
    assert report.splitlines()[:2] == [f"{name}:{place}", source.split("\n")[1]]
    assert "tickloop" not in report


SYNTAX_ERRORS = [
    *[(name, '"é😀中";\tlet a = ;', "1:17", "") for name in FORMS],
    ("a.js", "let a;\nlet a;", "2:5", "Identifier 'a' has already been declared"),
    ("a.js", 'import "b";\nf(1 2);', "2:5", "Unexpected token '2'"),
    ("a.js", "f(\u200b);", "1:3", "Unexpected character 'U+200B'"),
    ("a.js", 'f(1 "\x1b[2J");', "1:5", "U+001B[2J"),
    ("a.js", "with (a) {}\nf(", "2:3", "Unexpected end of input"),
    ("a.cjs", 'f(() => {});\n});\nf(() => {', "2:1", "Unexpected token '}'"),
    ("a.cjs", '\nimport "b";', "2:1", "Cannot use import or export in a CommonJS module"),
    ("a.cjs", "\n  await f();", "2:3", "await is only valid in async functions"),
    ("a.mjs", "function f() {\n  await f(); }", "2:3", "await is only valid in async functions"),
    ("a.mjs", "\nexport { absent };", "2:10", "Export 'absent' is not defined"),
    ("a.ts", "enum E {}\n\nlet a;  let a;", "3:13", "already been declared"),
    ("a.cjs", 'require("../bad.json");', "2:10", "not valid JSON"),
]


def test_syntax_errors(import_each):
    stacks = import_each([row[:2] for row in SYNTAX_ERRORS], {"bad.json": b'{\n  "a": 1,,\n}'})
    for (name, source, place, message), stack in zip(SYNTAX_ERRORS, stacks, strict=True):
        headline, frame, *_ = stack.splitlines()
        assert frame == f"    at {'bad.json' if 'JSON' in message else name}:{place}", source
        assert headline.startswith("SyntaxError") and message in headline, source


FAILED_IMPORTS = [
    ("a.mjs", 'import "absent";', "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'absent' imported from a.mjs"),
    ("a.ts", 'import absent from "./absent"; enum E {}', "ERR_MODULE_NOT_FOUND"),
    ("a.mjs", 'await import("./absent.mjs");', "ERR_MODULE_NOT_FOUND"),
    ("a.cjs", 'require("absent");', "Cannot find module 'absent'"),
    ("a.mjs", 'import "node:clusters";', "ERR_UNKNOWN_BUILTIN_MODULE"),
    ("a.cjs", 'require("node:clusters");', "No such built-in module: node:clusters"),
    ("a.mjs", 'import { b } from "../lib.mjs";', "module '../lib.mjs' does not provide an export named 'b'"),
    ("a.ts", 'import { b } from "../lib.mjs";', "does not provide an export named 'b'"),
    ("a.mjs", 'export { b } from "../lib.mjs";', "does not provide an export named 'b'"),
    ("a.mjs", 'import { b } from "../lib.cjs";', "does not provide an export named 'b'"),
    ("a.mjs", 'import { b } from "node:timers";', "does not provide an export named 'b'"),
]


def test_a_failed_import_names_its_line(import_each):
    sources = [(name, f'"first";\n\n{statement}') for name, statement, _ in FAILED_IMPORTS]
    stacks = import_each(sources, {"lib.mjs": "", "lib.cjs": ""})
    for (name, statement, wanted), stack in zip(FAILED_IMPORTS, stacks, strict=True):
        message, frame, *_ = stack.split("\n    at ")
        assert frame.startswith(f"{name}:3:") and wanted in message, statement


def test_an_async_function_has_one_frame(import_each, tickloop):
    # Later engines do not name the frame of an async arrow function.
    arrow = "arrow (3:9)" if tickloop("-p", "process.versions.javascriptcore").stdout < "2.52" else "3:9"
    source = """async function inner(depth) { if (depth > 0) await inner(depth - 1); else throw new Error(); }
const arrow = async () => {
  await inner(1);
};
await (async () => arrow())();"""
    names = ["a.mjs", "a.mts"]
    for name, stack in zip(names, import_each([(name, source) for name in names]), strict=True):
        frames = stack.replace(f"{name}:", "").split("\n    at ")[1:]
        assert frames == ["inner (1:81)", "inner (1:52)", arrow, "5:20", "5:28"]


def test_commonjs_names_in_an_es_module_get_advice(failure):
    assert "__dirname is not defined in ES module scope. Use import.meta.dirname." in failure({"a.mjs": "__dirname;"})


def test_a_report_shows_every_suppressed_error(failure):
    report = failure({"a.cjs": """
        const failing = (text) => ({ [Symbol.dispose]() { throw new Error(text); } });
        using outer = failing("outer"), inner = failing("inner");
        throw new Error("body");
    """})
    assert [line for line in report.splitlines() if line.startswith("[")] == [
        "[error]: Error: outer",
        "[suppressed]: SuppressedError: An error was suppressed during disposal",
        "[error]: Error: inner",
        "[suppressed]: Error: body",
    ]


@pytest.mark.parametrize("name", ["a.cjs", "a.mjs"])
def test_every_way_to_read_a_stack(output, name):
    assert output({name: """
        const show = (stack) => console.log(stack?.split("\\n")[0]);
        const make = () => new TypeError("made");
        show(make().stack);
        show(make()["stack"]);
        show({ cause: make() }?.cause?.stack);
        show((0, make())?.stack);
        { const { name, stack } = make(); show(stack); }
        try { throw make(); } catch ({ stack }) { show(stack); }
        (({ stack }) => show(stack))(make(), "extra");
        for (const key of ["stack", "name"].slice(0, 1)) show(make()[key]);
        show(Reflect.get(make(), "stack"));
        show(JSON.parse(JSON.stringify(make(), ["message", "stack"])).stack);
        show(null?.cause.stack);
        try { null.x; } catch (error) { console.log(error.stack.startsWith(`TypeError: ${error.message}\\n    at `)); }
        const own = make();
        own.stack = "someone@example.org";
        show(own.stack);
        const target = { name: "Plain", message: "object" };
        Error.captureStackTrace(target);
        show(target.stack);
        console.log(new ({ stack: Map }).stack().size);
    """}) == [*["TypeError: made"] * 10, "undefined", "true", "someone@example.org", "Plain: object", "0"]


def test_a_serialised_error_has_what_it_has_in_node(output):
    assert output({"a.cjs": """
        const error = new Error("text");
        const copy = JSON.parse(JSON.stringify(error, Object.getOwnPropertyNames(error).sort()));
        console.log(Object.keys(copy), Object.values(copy)[1]);
    """}) == ["[ 'message', 'stack' ] Error: text", "    at a.cjs:1:15"]


@pytest.mark.parametrize("listing", ["Reflect.ownKeys(%s)", "Object.keys(Object.getOwnPropertyDescriptors(%s))"])
def test_a_listing_has_none_of_the_engines_properties(output, listing):
    assert output({"a.cjs": f"console.log({listing % 'new Error(1)'}.sort().join());"}) == ["message,stack"]


def test_stack_hooks(output):
    assert output({"a.cjs": """
        function inner(target) { Error.captureStackTrace(target, inner); return target.stack; }
        function outer() { return inner({}); }
        console.log(outer().split("\\n")[1]);
        const deep = (depth) => (depth === 0 ? new Error().stack.split("\\n").length - 1 : deep(depth - 1));
        console.log(deep(50));
        Error.stackTraceLimit = 30;
        console.log(deep(50));
        Error.prepareStackTrace = (error, [site]) => [error.message, site.getFileName(), site.getLineNumber()].join();
        console.log(new Error("prepared").stack);
    """}) == ["    at outer (a.cjs:2:27)", "10", "30", "prepared,a.cjs,9"]


def test_a_report_shows_properties_and_causes(failure):
    report = failure({"a.cjs": 'throw Object.assign(new Error("outer", { cause: new Error("inner") }), { id: 7 });'})
    assert "id: 7" in report and "[cause]: Error: inner\n      at a.cjs:1:49" in report


@pytest.mark.parametrize("thrown", [
    "Object.create(null)",
    "Symbol()",
    "undefined",
    "new Proxy({}, { get() { throw 1; }, getPrototypeOf() { throw 1; } })",
    'Object.defineProperty(new Error(), "name", { get() { throw 1; } })',
    "Object.freeze(new Error())",
])
def test_anything_thrown_is_reported(failure, thrown):
    report = failure({"a.mjs": f"const value = {thrown};\nthrow value;"})
    assert report.startswith("a.mjs:")


def test_a_source_line_is_cut_short_and_cannot_drive_the_terminal(failure):
    padding = f'"{"x" * 5000}";'
    _place, line, caret, *_ = failure({"a.cjs": f'{padding} "\x1b[2J"; absent; {padding}'}).splitlines()
    assert len(line) < 250 and "\x1b" not in line
    assert line[caret.index("^"):].startswith("absent")


@pytest.mark.parametrize(("name", "wanted"), [("absent.ts", "no such file"), (".", "it is a directory")])
def test_an_entry_that_is_no_file_gets_one_line(tickloop, tmp_path, name, wanted):
    result = tickloop(name, cwd=tmp_path)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and f"'{name}'" in line and wanted in line


@pytest.mark.parametrize("lock", ["freeze", "seal"])
def test_a_locked_error_is_reported_like_any_other(failure, lock):
    report = failure({"a.mjs": f'throw Object.{lock}(new Error("locked"));'})
    assert report.splitlines()[-2:] == ["Error: locked", f"    at a.mjs:1:{len(lock) + 15}"]


def test_an_error_can_be_printed_with_its_hidden_properties(output):
    printed = output({"a.cjs": 'console.log("%o", { inner: new Error("deep") });'})
    assert printed[1].strip() == "inner: Error: deep"
    assert any("[message]: 'deep'" in line for line in printed)


def test_an_error_keeps_and_shows_a_line_and_column_of_its_own(output):
    printed = output({"a.cjs": 'console.log(Object.assign(new Error("bad token"), { line: 10, column: 200 }));'})
    assert printed[-3:] == ["  line: 10,", "  column: 200", "}"]


def test_a_line_separator_in_a_string_moves_no_position(run):
    result = run({"a.mjs": 'console.log(escape("a\u2028b\\\u2029c"));\nthrow new Error();\nnever();'})
    assert result.stdout == "a%u2028bc\n"
    assert result.stderr.splitlines()[:2] == ["a.mjs:4:7", "throw new Error();"]
