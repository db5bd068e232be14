"""The reports and files that a signal brings about."""

import json
import signal
import subprocess
from xml.etree import ElementTree

import pytest

VIRTUAL = ("--clock", "virtual")
HOLDING = "holding the loop:"
WAITS = "setInterval(() => {}, 60_000); setImmediate(() => console.log('ready'));"


@pytest.fixture
def start(spawn):
    def start_and_wait(source, *flags):
        process = spawn(*flags, "-e", source, stderr=subprocess.STDOUT)
        assert process.stdout.readline() == "ready\n"
        return process

    return start_and_wait


def read_report(process):
    lines = [process.stdout.readline() for _ in range(6)]
    assert lines[1] == HOLDING + "\n" and "interval of 1 min" in lines[2], lines
    return lines[0]


def test_sigusr1_reports_and_the_script_goes_on(start, tmp_path):
    process = start(WAITS, "--explain", "--explain-json", tmp_path / "report.json")
    for _ in range(2):
        process.send_signal(signal.SIGUSR1)
        assert read_report(process) == "tickloop: received SIGUSR1\n"
        assert json.loads((tmp_path / "report.json").read_text())["pending"][0]["kind"] == "interval"
    assert process.poll() is None


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_report_and_files_come_before_the_usual_end(start, tmp_path, name):
    process = start(WAITS, "--explain", "--trace", tmp_path / "t.json", "--timeline", tmp_path / "t.svg")
    process.send_signal(signal.Signals[name])
    assert name in read_report(process)
    assert process.wait(30) == -signal.Signals[name]
    assert json.loads((tmp_path / "t.json").read_text())["traceEvents"][-1]["cat"] == "pending"
    assert "1 pending" in (tmp_path / "t.svg").read_text()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGUSR1"])
def test_report_comes_before_a_listener(start, name):
    listener = f"process.on('{name}', () => {{ console.log('heard'); process.exit(4); }});"
    process = start(listener + WAITS, "--explain")
    process.send_signal(signal.Signals[name])
    read_report(process)
    rest = process.stdout.read()
    assert f"signal ({name})" in rest
    assert (rest.splitlines()[-1], process.wait(30)) == ("heard", 4)


def test_a_loop_that_never_waits_still_reports(start):
    process = start(WAITS, "--explain", *VIRTUAL)
    process.send_signal(signal.SIGINT)
    read_report(process)
    assert process.wait(30) == -signal.SIGINT


@pytest.mark.parametrize("source", [
    "\nwhile (globalThis.process);",
    "(function again() {\n  Promise.resolve().then(again); })()",
    "(function again() {\n  process.nextTick(again); })()",
    "\n(async () => { for (;;) await null; })()",
])
def test_a_stuck_script_is_interrupted_at_its_line(start, source):
    process = start("console.log('ready');" + source, "--explain")
    # A signal that does not end it may be sent until the machine has given the script enough time.
    line = ""
    while "received SIGUSR1" not in line:
        process.send_signal(signal.SIGUSR1)
        line = process.stdout.readline()
    heading, entry, site = (process.stdout.readline() for _ in range(3))
    assert (heading, "running for" in entry, "at [eval]:2:" in site) == ("stuck in one callback:\n", True, True)
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == -signal.SIGINT


@pytest.mark.parametrize("clock", ["real", "virtual"])
@pytest.mark.parametrize("stuck", ["for (;;);", "console.log('x'.repeat(1 << 24))"])
def test_ctrl_c_in_a_stuck_callback_leaves_whole_files(spawn, tmp_path, clock, stuck):
    source = f"setTimeout(() => {{}}, 1e6);\nsetTimeout(() => {{ console.log('ready'); {stuck} }}, 1);"
    process = spawn("--clock", clock, "--trace", tmp_path / "t.json", "--timeline", tmp_path / "t.svg", "-e", source)
    assert process.stdout.readline() == "ready\n"
    process.send_signal(signal.SIGINT)
    assert process.wait(30) == -signal.SIGINT
    assert "stuck in one callback" in process.stderr.read()
    names = [event["name"] for event in json.loads((tmp_path / "t.json").read_text())["traceEvents"]]
    assert "timeout [eval]:2" in names and names[-1] == "pending timeout [eval]:1"
    assert len(ElementTree.parse(tmp_path / "t.svg").findall("{*}g")) == 2


def test_a_signal_at_the_last_moment_is_not_lost(tickloop):
    assert tickloop("--explain", "-e", "process.kill(process.pid, 'SIGTERM')").returncode == -signal.SIGTERM
