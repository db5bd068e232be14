"""--explain, --explain-json and --fail-on-dropped, on whole processes."""

import json
import os
import pty
import signal
import subprocess

import pytest

VIRTUAL = ("--clock", "virtual")
HOLDING = "holding the loop:"
DROPPED = "unref'd, never fired:"


@pytest.fixture
def run(tickloop, tmp_path):
    """Runs a source as a file in a folder that also holds the package `@acme/pool`."""
    package = tmp_path / "node_modules/@acme/pool"
    package.mkdir(parents=True)
    (package / "index.js").write_text(
        "exports.reap = () => setTimeout(() => {}, 9000).unref();\n"
        "exports.chain = () => setTimeout(() => Promise.resolve().then(exports.reap), 5);\n"
        "exports.later = async () => { await null; exports.reap(); };\n"
        "exports.deep = (n) => (n === 0 ? exports.reap() : exports.deep(n - 1));\n"
    )

    def run_source(source, *flags, name="main.cjs", **options):
        (tmp_path / name).write_text(source)
        return tickloop(*VIRTUAL, *flags, name, cwd=tmp_path, **options)

    return run_source


@pytest.fixture
def pending(run, tmp_path):
    def pending_at_end(source, *flags, **options):
        run(source, "--explain-json", "report.json", *flags, **options)
        return json.loads((tmp_path / "report.json").read_text())["pending"]

    return pending_at_end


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


@pytest.mark.parametrize("source", ["setTimeout(() => {}, 5)", "setTimeout(() => {}, 5); process.exit()"])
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
def test_colour_on_a_terminal(run, variables, coloured):
    reader, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    run("setTimeout(() => {}, 5).unref()", "--explain", stderr=terminal, env=environment)
    shown = os.read(reader, 65536).decode()
    os.close(terminal)
    os.close(reader)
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


class TestSignals:
    WAITS = "setInterval(() => {}, 60_000); setImmediate(() => console.log('ready'));"

    @pytest.fixture
    def start(self, spawn):
        def start_and_wait(source, *flags):
            process = spawn(*flags, "-e", source, stderr=subprocess.STDOUT)
            assert process.stdout.readline() == "ready\n"
            return process

        return start_and_wait

    @staticmethod
    def read_report(process):
        lines = [process.stdout.readline() for _ in range(6)]
        assert lines[1] == HOLDING + "\n" and "interval of 1 min" in lines[2], lines
        return lines[0]

    def test_sigusr1_reports_and_the_script_goes_on(self, start, tmp_path):
        process = start(self.WAITS, "--explain", "--explain-json", tmp_path / "report.json")
        for _ in range(2):
            process.send_signal(signal.SIGUSR1)
            assert self.read_report(process) == "tickloop: received SIGUSR1\n"
            assert json.loads((tmp_path / "report.json").read_text())["pending"][0]["kind"] == "interval"
        assert process.poll() is None

    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
    def test_report_and_files_come_before_the_usual_end(self, start, tmp_path, name):
        process = start(self.WAITS, "--explain", "--trace", tmp_path / "t.json", "--timeline", tmp_path / "t.svg")
        process.send_signal(signal.Signals[name])
        assert name in self.read_report(process)
        assert process.wait(30) == -signal.Signals[name]
        assert json.loads((tmp_path / "t.json").read_text())["traceEvents"][-1]["cat"] == "pending"
        assert "1 pending" in (tmp_path / "t.svg").read_text()

    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGUSR1"])
    def test_report_comes_before_a_listener(self, start, name):
        listener = f"process.on('{name}', () => {{ console.log('heard'); process.exit(4); }});"
        process = start(listener + self.WAITS, "--explain")
        process.send_signal(signal.Signals[name])
        self.read_report(process)
        rest = process.stdout.read()
        assert f"signal ({name})" in rest
        assert (rest.splitlines()[-1], process.wait(30)) == ("heard", 4)

    def test_a_loop_that_never_waits_still_reports(self, start):
        process = start(self.WAITS, "--explain", *VIRTUAL)
        process.send_signal(signal.SIGINT)
        self.read_report(process)
        assert process.wait(30) == -signal.SIGINT

    def test_a_stuck_script_can_still_be_interrupted(self, start):
        process = start("console.log('ready'); for (;;);", "--explain")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT
        assert "stuck in one callback" in process.stdout.read()

    def test_a_signal_at_the_last_moment_is_not_lost(self, tickloop):
        assert tickloop("--explain", "-e", "process.kill(process.pid, 'SIGTERM')").returncode == -signal.SIGTERM
