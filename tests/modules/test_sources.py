"""Files as people save them, sources from the command line, and the limits on both."""

import pytest

PROGRAM = 'const text: string = `a\nb`;\nconsole.log(text.length, new Error().stack.split(":").slice(-2).join());\n'
SAVED_FORMS = {
    "clean": lambda text: f"//\n{text}",
    "byte-order mark": lambda text: f"\ufeff//\n{text}",
    "CRLF": lambda text: f"//\n{text}".replace("\n", "\r\n"),
    "CR": lambda text: f"//\n{text}".replace("\n", "\r"),
    "shebang": lambda text: f"#!/usr/bin/env tickloop\n{text}",
    "all at once": lambda text: f"\ufeff#!/usr/bin/env tickloop\n{text}// no newline".replace("\n", "\r\n"),
}


def test_saved_forms_give_one_result(output):
    plain = PROGRAM.replace(": string", "")
    kinds = {"a.cjs": plain, "a.mjs": plain, "a.ts": PROGRAM, "enum.ts": "enum E {}" + PROGRAM}
    files = {f"{form}/{name}": save(kinds[name]).encode() for form, save in SAVED_FORMS.items() for name in kinds}
    main = "".join(f'import "./{name}";' for name in files)
    assert dict(zip(files, output({"main.mjs": main, **files}))) == dict.fromkeys(files, "3 4,26")


def test_manifests_and_json_may_start_with_a_byte_order_mark(output):
    assert output({
        "a.js": 'import data from "./data.json" with { type: "json" }; console.log(data);',
        "data.json": "\ufeff[1]\r\n",
        "package.json": '\ufeff{ "type": "module" }\r\n',
    }) == ["[ 1 ]"]


@pytest.mark.parametrize("folder", ["a b", "日本語 😀", "50% #1?", "me@host (old):2", "back\\slash"])
def test_any_path_works(failure, folder):
    report = failure({f"{folder}/a.mjs": 'import "./b.mjs";', f"{folder}/b.mjs": "null.x;"})
    assert report.startswith(f"{folder}/b.mjs:1:6\n")


def test_empty_files(output):
    names = ["a.js", "a.mjs", "a.cjs", "a.ts", "a.mts", "a.cts"]
    assert output({"main.mjs": "".join(f'import "./{name}";' for name in names), **dict.fromkeys(names, "")}) == []


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16", "utf-16-le", "utf-16-be"])
def test_other_encodings_are_named(failure, encoding):
    assert "'a.js' is not UTF-8 text" in failure({"a.js": 'console.log("é");'.encode(encoding)})


def test_a_huge_source_is_refused_unread(failure, tmp_path):
    with open(tmp_path / "huge.js", "wb") as file:
        file.truncate(1 << 36)
    assert "the limit is 64 MiB" in failure({"a.mjs": 'import "./huge.js";'})


def test_deep_nesting_is_refused(import_each):
    openings = ["(", "[", "{", "a=", "()=>", "`${", "if(a)", "new ", "f(a,"]
    sources = [(name, opening * 100_000) for name in ("a.cjs", "a.mjs", "a.ts") for opening in openings]
    codes = [stack.split(":")[0].split()[-1] for stack in import_each(sources)]
    assert codes == ["[ERR_NESTING_LIMIT]"] * len(sources)


@pytest.mark.parametrize(("name", "depth"), [("a.mjs", 990), ("a.ts", 400)])
def test_nesting_within_the_limit_and_long_chains_run(output, name, depth):
    source = f"console.log({'[' * depth}{']' * depth}.length, {'+'.join('1' * 2000)});"
    assert output({name: source}) == ["1 2000"]


def test_a_chain_of_else_if_is_no_nesting(output):
    chain = " else ".join(f"if (wanted === {index}) console.log({index});" for index in range(2000))
    assert output({"a.mjs": f"const wanted = await 1999; {chain}"}) == ["1999"]


@pytest.mark.bulk
@pytest.mark.parametrize(("extension", "statement"), [("mjs", 'import "./%d.mjs";'), ("cjs", 'require("./%d.cjs");')])
def test_a_chain_of_imports_has_a_limit(output, extension, statement):
    files = {f"{index}.{extension}": statement % (index + 1) for index in range(2010)}
    main = f"""
        await import("./0.{extension}").catch((error) => console.log(error.message));
        await import("./20.{extension}");
    """
    refusal, end = output({"main.mjs": main, **files, f"2010.{extension}": 'console.log("end");'}, "--no-cache")
    assert "the limit is 2000 modules that load one another" in refusal and end == "end"


@pytest.mark.bulk
def test_a_graph_has_a_limit(failure):
    main = "".join(f'import "./a.mjs?{index}";\n' for index in range(20_001))
    report = failure({"main.mjs": main, "a.mjs": 'console.log("never");'})
    assert report.startswith("main.mjs:20000:") and "the limit is 20000 modules in a graph" in report


@pytest.mark.parametrize(("arguments", "wanted"), [
    (["-e", 'console.log(require("./a.cjs"))'], "a"),
    (["-e", 'import a from "./a.cjs"; console.log(await a as string)'], "a"),
    (["-p", 'const a: string = require("./a.cjs"); ({ a })'], "{ a: 'a' }"),
    (["-p", 'new Error("e").stack'], "Error: e\n    at [eval]:1:1"),
    (["-"], "stdin"),
])
def test_sources_from_the_command_line(tickloop, write, tmp_path, arguments, wanted):
    write({"a.cjs": 'module.exports = "a";'})
    result = tickloop(*arguments, cwd=tmp_path, input='import "./a.cjs"; console.log(<string>"stdin");')
    assert (result.stdout, result.stderr) == (f"{wanted}\n", "")


def test_an_error_in_standard_input_has_its_place(tickloop):
    assert tickloop("-", input="\n  absent;").stderr.startswith("[stdin]:2:3\n  absent;\n  ^\n")


def test_a_fault_in_json_has_its_line_and_column(output):
    faults = {
        '{\n  "é": 1,\n}': "line 3 column 1",
        '{\r\n  "a": 1\r\n  "b": 2 }': "line 3 column 3",
        '["é" true]': "line 1 column 6",
        "[1, 2 345]": "line 1 column 7",
        "{ // comment\n}": "line 1 column 3",
        '{"a": "b\n"}': "line 1 column 9",
        "[" * 100 + "\n}": "line 2 column 1",
        "[1,\n": "line 2 column 1",
        "": "line 1 column 1",
    }
    messages = output({
        "main.cjs": f"""
            for (let index = 0; index < {len(faults)}; index++) {{
              try {{ require(`./${{index}}.json`); }} catch (error) {{ console.log(error.message); }}
            }}
        """,
        **{f"{index}.json": text.encode() for index, text in enumerate(faults)},
    })
    assert [message[message.rindex("(") + 1:-1] for message in messages] == list(faults.values())
    assert "unexpected '}'; expected string literal" in messages[0]
