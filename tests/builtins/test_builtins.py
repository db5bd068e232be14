"""docs/builtins.md lists exactly what exists, and all of it survives a script that tampers with the language."""

import json
import re
from pathlib import Path

import pytest

LANGUAGE_GLOBALS = """
    AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array BigUint64Array Boolean DataView
    Date DisposableStack Error EvalError FinalizationRegistry Float16Array Float32Array Float64Array Function Infinity
    Int16Array Int32Array Int8Array Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError
    Reflect RegExp Set SharedArrayBuffer String SuppressedError Symbol SyntaxError TypeError URIError Uint16Array
    Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI
    encodeURIComponent escape eval globalThis isFinite isNaN parseFloat parseInt undefined unescape Temporal
""".split()


def quoted_names(text):
    return set(re.findall(r"`([^`]+)`", text))


@pytest.fixture(scope="module")
def sections(root):
    parts = re.split(r"^## (.*)$", (root / "docs" / "builtins.md").read_text(), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2]))


@pytest.fixture(scope="module")
def left_out(sections):
    """The exports that the page says each module lacks."""
    rows = re.findall(r"^\| `(.+?)` \|.*\|(.*)\|$", sections["Modules"], flags=re.MULTILINE)
    return {module: quoted_names(absent) for module, absent in rows}


@pytest.fixture
def evaluate(tickloop, tmp_path):
    def run(expression):
        script = tmp_path / "probe.cjs"
        script.write_text(f"console.log(JSON.stringify({expression}));")
        result = tickloop(script)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_the_modules_are_those_listed(evaluate, left_out, sections):
    absent = re.findall(r"^\| `(.+?)` \|", sections["What tickloop leaves out"], flags=re.MULTILINE)
    present = {name.removeprefix("node:") for name in evaluate("require('module').builtinModules")}
    assert present == {*left_out, *absent}


@pytest.mark.parametrize("part", [
    "node:net/socket", "node:util/inspect", "tickloop:app/scripting", "tickloop:test-command",
    "tickloop:test-command/main",
])
def test_a_part_of_a_module_cannot_be_imported(tickloop, part):
    run = tickloop("-e", f"require('{part}')")
    assert run.returncode == 1
    assert part in run.stderr


def test_tickloops_own_modules_are_those_listed(root, sections):
    own = {f"tickloop:{file.stem}" for file in (root / "js" / "tickloop").glob("*.ts")}
    assert own | {"scripting"} == quoted_names(sections["tickloop's own modules"])


def test_every_export_loads_and_none_is_said_to_be_left_out(evaluate, left_out):
    for module, absent in left_out.items():
        exported = evaluate(f"Object.entries(require('node:{module}')).map(([name]) => name)")
        assert exported, module
        assert absent.isdisjoint(exported), module


def test_each_name_that_is_left_out_can_be_imported(tickloop, left_out, tmp_path):
    names = [(module, name) for module, absent in left_out.items() for name in sorted(absent)]
    assert ("module", "register") in names
    names += [("process", "config"), ("process", "setuid")]
    script = tmp_path / "imports.mjs"
    script.write_text("".join(
        f'import {{ {name} as value{index} }} from "{module}"; console.log(value{index});\n'
        for index, (module, name) in enumerate(names)
    ))
    run = tickloop(script)
    assert run.stdout == "undefined\n" * len(names), run.stderr


def test_a_name_that_node_lacks_too_is_refused(tickloop):
    run = tickloop("-e", 'import { register } from "node:os";')
    assert run.returncode == 1
    assert "The requested module 'node:os' does not provide an export named 'register'" in run.stderr


def test_the_globals_are_those_listed(evaluate, sections):
    present = evaluate("Object.getOwnPropertyNames(globalThis)")
    assert set(present) - set(LANGUAGE_GLOBALS) == quoted_names(sections["Globals"])


def test_the_members_of_process_are_those_listed(evaluate, sections):
    public = {name for name in evaluate("Object.keys(process)") if not name.startswith("_")}
    assert public == quoted_names(sections["process"])


@pytest.mark.parametrize("sabotage", ["patch-methods", "delete-globals", "spy"])
def test_builtins_ignore_what_a_script_did_before_their_first_use(tickloop, sabotage):
    script = Path(__file__).with_name("use-every-builtin.cjs")
    clean, sabotaged = tickloop(script, "nothing"), tickloop(script, sabotage)
    assert clean.stdout.endswith("done\n"), clean.stderr
    assert sabotaged.stdout == clean.stdout, sabotaged.stderr


@pytest.mark.parametrize("flags", [[], ["--clock", "virtual", "--explain"]])
def test_the_core_calls_no_patched_method(tickloop, flags):
    run = tickloop(*flags, Path(__file__).with_name("use-the-core.cjs"))
    assert run.stdout.endswith("done\ncalled: []\n"), run.stdout + run.stderr


def test_the_spies_see_what_a_script_calls(tickloop):
    run = tickloop(Path(__file__).with_name("use-the-core.cjs"), "call-some")
    for method in ["Reflect set", "Math max", "Array Iterator next"]:
        assert f"'{method}'" in run.stdout


def test_every_exported_class_and_function_has_its_own_name(evaluate, left_out):
    """The bundler renames a class that mentions itself, and whatever has a name that is taken."""
    names = evaluate(f"""[globalThis, ...{list(left_out)}.map((name) => require(`node:${{name}}`))]
        .flatMap((exports) => Object.getOwnPropertyNames(exports)
            .filter((key) => /^[a-z]\\w*$/i.test(key) && !["arguments", "caller", "stdin"].includes(key))
            .map((key) => [key, typeof exports[key] === "function" ? exports[key].name : ""]))""")
    assert ["AsyncLocalStorage", "AsyncLocalStorage"] in names and ["kill", "kill"] in names
    assert [name for key, name in names if re.fullmatch(rf"_{key}|{key}\d", name or "")] == []
