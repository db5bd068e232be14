"""--explain, --explain-json and --fail-on-dropped, on whole processes."""

import os
import re
import subprocess

import pytest

VIRTUAL = ("--clock", "virtual")
HOLDING = "holding the loop:"
DROPPED = "unref'd, never fired:"


def test_report_has_both_parts(run):
    result = run("setInterval(() => {}, 400);\nconst guard = setTimeout(() => {}, 90_000);\n  guard.unref();\n",
                 "--explain", "--until", "1s")
    assert result.stderr.splitlines() == [
        "tickloop: --until ended the run",
        HOLDING,
        "  interval of 400 ms, due in 200 ms, fired 2 times",
        "    at main.cjs:1:1",
        "    | setInterval(() => {}, 400);",
        "  To let the script end, clear the timers when their work is done.",
        "",
        DROPPED,
        "  timeout of 1 min 30 s, due in 1 min 29 s, fired 0 times",
        "    at main.cjs:2:15",
        "    | const guard = setTimeout(() => {}, 90_000);",
        "    unref'd at main.cjs:3:9",
        "    | guard.unref();",
        "  The script does not wait for these. If one must fire, do not unref it, and clear it when its work is done.",
    ]


@pytest.mark.parametrize("source", ["setTimeout(() => {}, 5)", "setTimeout(() => process.exit(), 5)"])
def test_nothing_dropped_means_no_report(run, source):
    assert run(source, "--explain").stderr == ""


@pytest.mark.parametrize(("ending", "status"), [("process.exit(3)", 3), ("throw new Error('oops')", 1)])
def test_report_outlives_the_script(run, ending, status):
    result = run(f"setTimeout(() => {{}}, 50).unref();\nsetTimeout(() => {{ {ending} }}, 20);", "--explain")
    assert result.returncode == status
    assert "timeout of 50 ms, due in 30 ms" in result.stderr
    assert HOLDING not in result.stderr


@pytest.mark.bulk
def test_timers_from_one_site_are_grouped(run):
    result = run("for (let i = 1; i <= 100_000; i++) setTimeout(() => {}, 1000 + i).unref();", "--explain")
    assert "100,000 timeouts of 1 s to 1 min 41 s" in result.stderr
    assert len(result.stderr.splitlines()) == 6


HELPERS = """function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}
const a = (depth) => (depth > 0 ? a(depth - 1) : sleep(5000));
const b = () => a(3);
const c = () => b();
"""


def lines_named(report):
    return [int(line) for line in re.findall(r"main\.cjs:(\d+):", report)]


def test_up_to_three_callers_are_shown_without_repeats(run):
    assert lines_named(run(HELPERS + "c();", "--explain", "--until", "1s").stderr) == [3, 6, 7, 8]


def test_a_helpers_timers_are_grouped_by_their_callers(run):
    source = HELPERS + "for (const ms of [5000, 6000]) sleep(ms);\nsleep(7000);"
    report = run(source, "--explain", "--until", "1s").stderr
    assert lines_named(report) == [3, 9, 3, 10]
    assert "2 timeouts of 5 s to 6 s" in report


def test_a_caller_that_awaits_a_helper_is_a_caller(run):
    source = """async function pause() { await null; setTimeout(() => {}, 5000); }
        (async () => { await pause(); })();
        (async () => { await pause(); })();"""
    assert lines_named(run(source, "--explain", "--until", "1s").stderr) == [1, 2, 1, 3]


def test_a_packages_timer_with_no_origin_still_names_the_line_that_awaits_it(run):
    report = run("const pool = require('@acme/pool');\n(async () => { await pool.later(); })();", "--explain").stderr
    assert "at node_modules/@acme/pool/index.js:1:" in report and "called from main.cjs:2:16" in report


def test_callers_reach_a_script_only_if_it_asks(run):
    result = run(HELPERS + """const { pending } = require("tickloop:diagnostics");
        b();
        const [plain] = pending(), [detailed] = pending({ detailed: true });
        console.log(Reflect.ownKeys(detailed).filter((key) => !(key in plain)).join());
        console.log(detailed.callers.map(({ site }) => site.line).join(), detailed.callers[2].source);""")
    assert result.stdout == "callers,exempt\n6,7,10 b();\n"


@pytest.mark.parametrize(("profile", "call"), [("node", "process.exit(2)"), ("app", "Script.exit()")])
def test_an_exit_names_its_line_and_what_it_cut_off(run, profile, call):
    source = f"const die = () => {call};\nsetTimeout(() => {{}}, 500);\nsetTimeout(() => die(), 100);"
    report = run(source, "--explain", "--profile", profile).stderr
    assert lines_named(report) == [1, 3, 2]
    assert "cut off by the exit:\n  timeout of 500 ms, due in 400 ms" in report


def test_only_what_never_fired_is_said_never_to_have(run):
    source = "for (const ms of [10, 5000]) setInterval(() => {}, ms).unref();\nsetTimeout(() => {}, 25);"
    never_fired, active = run(source, "--explain").stderr.split("\n\n")
    assert f"{DROPPED}\n  interval of 5 s" in never_fired
    assert active.startswith("unref'd, but active:\n  interval of 10 ms, due in 5 ms, fired 2 times")


@pytest.mark.parametrize(("source", "flags", "warns"), [
    ("await new Promise(() => {});", [], True),
    ("await new Promise(() => {});", ["--no-warnings"], False),
    ("await null;", [], False),
])
def test_until_says_when_it_cut_a_top_level_await_short(run, source, flags, warns):
    result = run("setInterval(() => {}, 400);\n" + source, "--until", "1s", *flags, name="main.mjs")
    assert (result.returncode, "main.mjs:2" in result.stderr, result.stderr != "") == (0, warns, warns)


def test_unref_in_the_app_profile_still_holds(pending):
    [entry] = pending("require('node:timers').setInterval(() => {}, 30).unref()", "--profile", "app", "--until", "1s")
    assert (entry["hasRef"], entry["holdsLoop"]) == (False, True)


@pytest.mark.parametrize(("call", "is_origin"), [("reap()", False), ("deep(100)", False), ("chain()", True)])
def test_a_packages_timer_is_traced_to_the_users_line(pending, call, is_origin):
    [entry] = pending(f"const pool = require('@acme/pool');\npool.{call};")
    assert (entry["package"], entry["site"]["line"], entry["siteIsOrigin"]) == ("@acme/pool", 2, is_origin)
    assert entry["packageSite"]["line"] == 1


def test_an_origin_is_not_guessed(run):
    result = run("import { later } from '@acme/pool';\nlater();\nlater();", "--explain", name="main.mjs")
    assert "made by @acme/pool\n    at node_modules/@acme/pool/index.js:1:" in result.stderr
    assert "main.mjs" not in result.stderr


@pytest.mark.parametrize("until", ["500ms", "1m"])
def test_p_retry_is_traced_to_the_line_that_called_it(tickloop, root, until):
    subprocess.run([root / "scripts/install-npm-packages", root / "examples/back-off"], check=True)
    script = "examples/back-off/day-of-retries.ts"
    report = tickloop(*VIRTUAL, "--explain", "--until", until, script, cwd=root).stderr
    assert f"made by p-retry\n    in a chain that began at {script}:" in report
    assert "| const result = await pRetry(upload" in report


def test_handles_are_listed_with_their_sites(pending):
    entries = pending("""const net = require("node:net");
        const server = net.createServer(() => process.exit()).listen(0, "127.0.0.1", () => {
          setInterval(() => {}, 1e9);
          net.connect(server.address().port, "127.0.0.1");
        });
        process.on("SIGHUP", () => {});""")
    seen = [(entry["kind"], entry["site"]["line"], entry["siteIsOrigin"]) for entry in entries]
    assert seen == [("server", 2, False), ("signal", 6, False), ("interval", 3, False), ("socket", 4, False),
                    ("socket", 2, True)]
    assert "127.0.0.1" in entries[0]["label"]


def test_a_signal_is_reported_unless_the_script_had_finished(run, pending):
    listens = "process.on('SIGHUP', () => {});\n"
    report = run(listens + "setInterval(() => {}, 400);", "--explain", "--until", "1s").stderr
    assert "listening for signals:\n  signal (SIGHUP)\n    at main.cjs:1:" in report
    assert DROPPED not in report
    assert run(listens + "console.log(require('tickloop:diagnostics').pending()[0].label)").stdout == "SIGHUP\n"
    assert run(listens, "--explain", "--fail-on-dropped").stderr == ""
    assert pending(listens) == []


def test_a_unix_socket_that_is_stuck_writing_holds_the_loop_as_one_entry(pending):
    entries = pending("""const net = require("node:net");
        net.createServer({ pauseOnConnect: true }, () => setImmediate(() => process.exit())).listen("socket").unref();
        const client = net.connect("socket", () => client.unref().write(Buffer.alloc(1 << 24)));""")
    seen = [(entry["kind"], entry["hasRef"], entry["holdsLoop"]) for entry in entries]
    assert seen == [("server", False, False), ("socket", False, True), ("socket", True, False)]
    assert entries[1]["unrefSite"]["line"] == 3


def test_standard_input_is_named(spawn):
    process = spawn("--explain", "--until", "10ms", "-e", "process.stdin.on('data', () => {})")
    assert f"{HOLDING}\n  stdin\n    at [eval]:1:" in process.stderr.read()


def test_source_text_cannot_steer_the_terminal(run):
    result = run("setTimeout(() => {}, 5).unref(); // \x1b[2J\u202e", "--explain", name="a\x1b]0;.cjs")
    assert "a\\x1b]0;.cjs:1:1" in result.stderr
    assert "// \\x1b[2J\\u{202e}" in result.stderr


def test_a_minified_line_is_cut_around_the_call(pending):
    [entry] = pending("0;" * 5000 + "setTimeout(() => {}, 5).unref();" + "0;" * 5000)
    assert "setTimeout" in entry["source"] and len(entry["source"]) < 200


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_on_a_terminal(run, shown_on_terminal, variables, coloured):
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    source = "setTimeout(() => {}, 5).unref()"
    shown = shown_on_terminal(lambda terminal: run(source, "--explain", stderr=terminal, env=environment))
    assert "never fired" in shown
    assert ("\x1b[0m" in shown) == coloured


@pytest.mark.parametrize(("source", "status"), [
    ("require('node:timers/promises').setTimeout(50, 0, { ref: false })", 1),
    ("AbortSignal.timeout(50).onabort = () => {}", 1),
    ("AbortSignal.any([AbortSignal.timeout(50)]).onabort = () => {}", 1),
    ("require('node:timers/promises').setTimeout(5, 0, { signal: AbortSignal.timeout(50) })", 0),
    ("require('@acme/pool').reap()", 0),
    ("require('@acme/pool').chain()", 0),
    ("require('tickloop:timers').every(50, { ref: false }).next()", 0),
    ("setTimeout(() => {}, 50).unref(); process.exit()", 0),
    ("setTimeout(() => {}, 5000).unref(); setInterval(() => {}, 100)", 0),
])
def test_fail_on_dropped(run, source, status):
    result = run(source, "--fail-on-dropped", "--until", "1s")
    assert (result.returncode, "main.cjs:1" in result.stderr, result.stderr != "") == (status, *[status == 1] * 2)


@pytest.mark.parametrize(("source", "status"), [
    ("setTimeout(() => {}, 50).unref(); // tickloop: background", 0),
    ("setTimeout(() => {}, 50).unref(); //tickloop:background, since the cache may go stale\r\n", 0),
    ("setTimeout(() => {\n}, 50).unref(); /* tickloop: background */", 0),
    ("setTimeout(() => {}, 50).unref();" + "0;" * 200 + "// tickloop: background", 0),
    ("const later = () => setTimeout(() => {}, 50).unref();\nlater(); // tickloop: background", 0),
    ("const later = () => setTimeout(() => {}, 50).unref();\nlater(); // tickloop: background\nlater();", 1),
    ("// tickloop: background\nsetTimeout(() => {}, 50).unref();", 1),
    ("setTimeout(() => {}, 50).unref(); // tickloop: backgrounds", 1),
    ("setTimeout(() => '// tickloop: background', 50).unref();", 1),
    (r'setTimeout(() => "\" /* tickloop: background */", 50).unref(); // Said in a string', 1),
    ("setTimeout(() => `it's // tickloop: background`, 50).unref();", 1),
    (r"setTimeout(() => ['http://a', /\'/], 50).unref(); // tickloop: background, as it's a cache", 0),
    ("`\n`; setTimeout(() => {}, 50).unref(); /* why */ // tickloop: background", 0),
])
def test_a_comment_exempts_a_timer(run, source, status):
    assert run(source, "--fail-on-dropped").returncode == status


def test_fail_on_dropped_prints_only_the_faults(run):
    source = "setInterval(() => {}, 9).unref();\nsetTimeout(() => {}, 9).unref();\nrequire('@acme/pool').reap();"
    report = run(source, "--fail-on-dropped").stderr
    assert [line.strip() for line in report.splitlines() if " at " in line] == ["at main.cjs:2:1"]


def test_fail_on_dropped_does_not_repeat_the_explanation(run):
    result = run("setTimeout(() => {}, 9).unref();", "--fail-on-dropped", "--explain")
    assert (result.returncode, result.stderr.count("at main.cjs:1:1")) == (1, 1)
    assert result.stderr.endswith("--fail-on-dropped: a timer never fired\n")


def test_stalled_await_counts_what_was_dropped(run):
    source = "for (const ms of [5, 6]) setTimeout(() => {}, ms).unref();\nawait new Promise(() => {});"
    result = run(source, name="main.mjs")
    assert result.returncode == 13
    for part in ("main.mjs:2", "2 unref'd timers were dropped", "--explain"):
        assert part in result.stderr


@pytest.mark.parametrize(("flags", "cause"), [
    (["--trace", "missing/trace.json"], "No such file or directory"),
    (["--timeline", "node_modules"], "that is a folder"),
    (["--explain-json", "main.cjs"], "overwrite a script"),
    (["--trace", "view.tsx"], "overwrite a script"),
    (["--trace", "out", "--timeline", "./out"], "named twice"),
])
def test_a_bad_output_file_is_refused_before_the_script_runs(run, flags, cause):
    result = run("console.log('ran')", *flags)
    assert (result.returncode, result.stdout) == (9, "")
    assert cause in result.stderr


@pytest.mark.parametrize("flag", ["--explain-json", "--trace", "--timeline"])
def test_a_full_disk_fails_the_run(run, flag):
    result = run("console.log('ran')", flag, "/dev/full")
    assert (result.returncode, result.stdout) == (1, "ran\n")
    assert "cannot write /dev/full: No space left on device" in result.stderr
