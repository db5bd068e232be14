"""--require, --import, --env-file and process.execArgv. docs/cli.md says where an env file is read unlike in Node."""

import json

import pytest


def test_requires_come_first_and_each_import_is_waited_for(output):
    assert output({
        "main.cjs": 'console.log("main", require.main === module, require("./a.cjs"));',
        "a.cjs": 'console.log("a", require.main); module.exports = 1;',
        "slow.mjs": 'await new Promise((done) => setTimeout(done, 1)); console.log("slow", import.meta.main);',
        "node_modules/b/index.js": 'console.log("b");',
    }, "--import", "./slow.mjs", "-r", "./a.cjs", "--import=data:text/javascript,console.log(`data`)", "--require=b"
    ) == ["a undefined", "b", "slow false", "data", "main true 1"]


@pytest.mark.parametrize("flag", ["-r", "--import"])
def test_code_on_the_command_line_has_its_preloads(tickloop, write, tmp_path, flag):
    write({"a.ts": "(globalThis as any).a = 1;"})
    assert tickloop(flag, "./a.ts", "-p", "a", cwd=tmp_path).stdout == "1\n"


@pytest.mark.parametrize("flag, specifier, status, wanted", [
    ("-r", "absent", 1, "Error [MODULE_NOT_FOUND]: Cannot find module 'absent' to preload\n"),
    ("--import", "./absent.mjs", 1, "Cannot find module 'absent.mjs'"),
    ("--import", "./throws.cjs", 1, "throws.cjs:1:7"),
    ("-r", "./throws.cjs", 1, "throws.cjs:1:7"),
    ("--import", "./waits.mjs", 13, "waits.mjs:2"),
    ("--import", "", 9, "--import needs a value"),
])
def test_the_entry_does_not_run_after_a_preload_fails(run, flag, specifier, status, wanted):
    result = run({
        "main.cjs": "console.log(1);",
        "throws.cjs": "throw new Error();",
        "waits.mjs": "1;\nawait new Promise(() => {});",
    }, flag, specifier)
    assert (result.returncode, result.stdout) == (status, "")
    assert wanted in result.stderr


@pytest.mark.parametrize("own, rest", [
    ([], ["a.cjs", "--expose-gc"]),
    (["--expose_gc", "--clock=virtual", "-r", "path"], ["--", "a.cjs", "--", "x"]),
    (["-r", "./a.cjs", "-e", "0"], ["x"]),
])
def test_exec_argv_has_the_options_as_they_were_typed(tickloop, write, tmp_path, own, rest):
    write({"a.cjs": "console.log(JSON.stringify(process.execArgv));"})
    assert json.loads(tickloop(*own, *rest, cwd=tmp_path).stdout) == own


ENV_FILE = """# A comment
T_PLAIN=one two # a comment
export T_EXPORTED = "a#b\\nc" ignored
  # T_COMMENTED=1
T_EMPTY=\x20
T_SINGLE='a\\nb'
no value here
T_LINES=`first
"second"`
T_OPEN="never closed
T_EQUALS=a=é"""
VARIABLES = {
    "T_PLAIN": "one two", "T_EXPORTED": "a#b\nc", "T_EMPTY": "", "T_SINGLE": "a\\nb", "T_LINES": 'first\n"second"',
    "T_OPEN": '"never closed', "T_EQUALS": "a=é",
}
SHOW = "console.log(JSON.stringify(Object.entries(process.env).filter(([name]) => /^\\W*T_/.test(name))));"


@pytest.mark.parametrize("start, line_end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_an_env_file_however_it_is_saved(output, start, line_end):
    text = start + ENV_FILE.replace("\n", line_end)
    parse = f'console.log(JSON.stringify(require("util").parseEnv({json.dumps(text)})));'
    from_flag, parsed = output({"main.cjs": SHOW + parse, ".env": text.encode()}, "--env-file", ".env")
    assert dict(json.loads(from_flag)) == json.loads(parsed) == VARIABLES


def test_the_environment_wins_and_then_the_later_file(run, monkeypatch):
    monkeypatch.setenv("T_A", "own")
    result = run(
        {"main.cjs": SHOW, "first": "T_A=1\nT_B=1\nT_C=1", "second": "T_B=2"},
        "--env-file=first", "--env-file-if-exists", "absent", "--env-file-if-exists=second",
    )
    assert dict(json.loads(result.stdout)) == {"T_A": "own", "T_B": "2", "T_C": "1"}
    assert result.stderr == "absent not found. Continuing without it.\n"


def test_an_env_file_sets_the_time_zone(output, monkeypatch):
    monkeypatch.delenv("TZ", raising=False)
    files = {"main.cjs": "console.log(new Date(0).getHours());", ".env": b"# caf\xe9\nTZ=Asia/Tokyo"}
    assert output(files, "--env-file=.env") == ["9"]


@pytest.mark.parametrize("name, wanted", [
    ("absent", 'cannot read "absent": No such file'),
    (".", "Is a directory"),
    ("utf16", "is not UTF-8 text"),
    ("latin", 'the variable "A" is in another encoding'),
    ("/dev/zero", "the limit is 16 MiB"),
])
def test_a_bad_env_file_is_a_bad_command_line(run, name, wanted):
    result = run({"main.cjs": "", "utf16": "A=1".encode("utf-16"), "latin": b"A=\xe9"}, "--env-file", name)
    assert result.returncode == 9 and wanted in result.stderr
