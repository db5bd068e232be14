"""Functions that are still waiting: in --explain, --fail-on-waiting, the JSON report and waiting()."""

import json
import re

import pytest

NEVER = "const never = () => new Promise(() => {});\n"


@pytest.fixture
def waiting(run, tmp_path):
    def waiting_at_end(source, *flags, **options):
        run(NEVER + source, "--explain-json", "report.json", *flags, **options)
        return json.loads((tmp_path / "report.json").read_text())["waiting"]

    return waiting_at_end


def lines_named(report):
    return [int(line) for line in re.findall(r"main\.[cm]js:(\d+):", report)]


def test_a_chain_is_reported_innermost_first(run):
    result = run(NEVER + """async function read() {
  await null;
  await never();
}
const load = async () => { await read(); };
setTimeout(() => {}, 1500);
await load();
""", "--explain", name="main.mjs")
    assert result.returncode == 13
    assert result.stderr.partition("nothing held the loop\n")[2].splitlines() == [
        "still waiting:",
        "  read(), for 1.5 s",
        "    at main.mjs:4:3",
        "    | await never();",
        "    awaited by load() at main.mjs:6:28",
        "    | const load = async () => { await read(); };",
        "    awaited by the top level at main.mjs:8:1",
        "    | await load();",
        "  If these should have finished, look for a path on which nothing settles the promise at the innermost await.",
    ]


def test_calls_along_the_same_lines_make_one_entry(run):
    report = run(NEVER + """async function job() { await never(); }
        async function all() { await Promise.all(Array.from({ length: 2000 }, () => job())); }
        all();
        job();""", "--explain").stderr
    assert "  2,000 calls of job()\n" in report
    assert lines_named(report) == [2, 3, 2]


def test_recursion_and_long_chains_stay_short(run):
    dive = "async function dive(n) { await (n > 0 ? dive(n - 1) : never()); }\ndive(500);"
    assert lines_named(run(NEVER + dive, "--explain").stderr) == [2]
    steps = "".join(f"async function f{n}() {{ await f{n + 1}(); }}\n" for n in range(12))
    report = run(NEVER + steps + "const f12 = never;\nf0();", "--explain").stderr
    assert (len(lines_named(report)), "and 3 more\n" in report) == (9, True)


@pytest.mark.parametrize("ending", ["", "process.exit()", "throw 1"])
def test_the_json_report_outlives_the_script(waiting, ending, tmp_path):
    inner, outer = waiting(f"""async function inner() {{ await never(); }}
        (async () => {{ await inner(); }})();
        setTimeout(() => {{ {ending} }}, 40);""")
    assert inner == {
        "name": "inner", "isTopLevel": False, "site": {"file": str(tmp_path / "main.cjs"), "line": 2, "column": 26},
        "source": "async function inner() { await never(); }", "waitedMs": 40, "awaitedBy": 1, "exempt": False,
    }
    assert (outer["name"], outer["awaitedBy"]) == (None, None)


@pytest.mark.parametrize("source", [
    "(async () => { await null; })();",
    "(async () => { await Promise.reject(1); })().catch(() => {});",
    "(async function* () { await null; yield 1; yield 2; })().next();",
    "never().then(() => {});",
    "require('@acme/pool').hang();",
])
def test_what_is_not_a_waiting_function_of_the_users(run, source):
    result = run(NEVER + source, "--explain", "--fail-on-waiting")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(("source", "status"), [
    ("", 13),
    ("setInterval(() => {}, 400);", 13),
    ("process.exitCode = 2;", 2),
    ("setTimeout(() => process.exit(), 5);", 0),
    ("setTimeout(() => { throw 1; }, 5);", 1),
])
def test_fail_on_waiting_depends_on_the_ending(run, source, status):
    result = run(NEVER + "(async () => { await never(); })();\n" + source, "--fail-on-waiting", "--until", "1s")
    assert (result.returncode, "main.cjs:2:16" in result.stderr) == (status, status in (2, 13))


def test_fail_on_waiting_does_not_repeat_the_explanation(run):
    result = run(NEVER + "(async () => { await never(); })();", "--fail-on-waiting", "--explain")
    assert (result.returncode, lines_named(result.stderr)) == (13, [2])
    assert result.stderr.endswith("--fail-on-waiting: a function never finished\n")


NAP = "const nap = () => new Promise((wake) => setTimeout(wake, 9000).unref());"
BACKGROUND = " // tickloop: background"


@pytest.mark.parametrize(("marks", "blamed"), [
    ({}, [3, 4, 5]),
    ({2: BACKGROUND}, [5]),
    ({3: BACKGROUND}, [5]),
    ({4: BACKGROUND}, [5]),
    ({5: BACKGROUND}, [3, 4]),
])
def test_the_comment_exempts_a_whole_chain_and_no_other(run, marks, blamed):
    lines = [NEVER.strip(), NAP,
             "async function sweep() { for (;;) await nap(); }",
             "(async () => { await sweep(); })();",
             "(async () => { await never(); })();"]
    source = "\n".join(line + marks.get(number, "") for number, line in enumerate(lines, 1))
    assert lines_named(run(source, "--fail-on-waiting").stderr) == blamed


def test_a_script_can_ask_with_no_flag(run):
    result = run("""const { waiting } = require("tickloop:diagnostics");
        const gate = Promise.withResolvers();
        async function pass() { await gate.promise; }
        const show = () => console.log(waiting().map(({ name, site }) => `${name}:${site.line}`).join());
        pass().then(show);
        show();
        gate.resolve();""")
    assert result.stdout == "pass:3\n\n"
