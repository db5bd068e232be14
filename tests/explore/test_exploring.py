"""What --explore and --schedule do around the search: reports, replays, marks, hardship and test files."""

import json
import shlex
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
from tokens import Schedule, token_in, with_check

RACES = Path(__file__).with_name("races")
UNDISTURBED = with_check("1-0000")
# The short timer wins, unless the process stalls between the two that lead up to it.
RACE = """
let isDone = false;
setTimeout(() => setTimeout(() => { isDone = true; }, 1), 1);
setTimeout(() => { if (!isDone) { ON_LOSS } }, 30);
"""
TEST_FILE = """
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
test("steady", () => console.log("printed by steady"));
describe("saving", () => {
  test("is over in time", async () => {
    let isSaved = false;
    const saving = sleep(5).then(() => sleep(5)).then(() => { isSaved = true; });
    await WAIT;
    assert.ok(isSaved);
  });
});
"""


@pytest.fixture
def explore(tickloop, tmp_path):
    def run(source, *flags, **options):
        (tmp_path / "main.cjs").write_text(source)
        return tickloop("--explore", 50, *flags, "main.cjs", cwd=tmp_path, **options)

    return run


def race(on_loss):
    return RACE.replace("ON_LOSS", on_loss)


def test_the_report_has_the_disturbance_the_failing_output_and_the_replay(explore, tickloop, tmp_path):
    run = explore("console.log('hello');" + race("console.error('lost'); process.exit(3);"), "--no-warnings")
    assert (run.returncode, run.stderr) == (1, "")
    assert run.stdout == f"""Found a failure in run 2 of 50. It takes one disturbance:
  the process stalls for 28 ms, before running the 1 ms timeout armed at main.cjs:3

hello
lost
The run ended with status 3.

Replay: tickloop --schedule {token_in(run.stdout)} --no-warnings main.cjs
"""
    replay = tickloop(*shlex.split(run.stdout.partition("Replay: tickloop ")[2]), cwd=tmp_path)
    assert (replay.returncode, replay.stdout, replay.stderr) == (3, "hello\n", "lost\n")


def test_the_replay_command_quotes_what_a_shell_would_read(tickloop):
    source = race("throw new Error(process.argv[1])")
    run = tickloop("--explore=9", "-e", source, "it's $HOME")
    words = shlex.split(run.stdout.partition("Replay: ")[2])
    assert words[3:] == ["-e", source, "it's $HOME"]


def test_passing_runs_print_nothing_and_a_small_search_runs_out(explore):
    run = explore("console.log('out'); console.error('err'); require('fs').writeSync(1, 'raw')")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout == "No failure in 1 run. The search ran out of schedules.\n"


def test_a_program_that_fails_undisturbed_says_so(explore):
    run = explore("throw new Error('always')")
    assert run.returncode == 1
    assert run.stdout.startswith("The program fails anyway") and "Error: always" in run.stdout


def test_a_program_that_trips_over_its_own_files_says_so(explore):
    run = explore("require('fs').mkdirSync('made');" + race(""))
    assert run.returncode == 1
    assert "It takes no disturbance" in run.stdout and "EEXIST" in run.stdout


def test_max_delay_bounds_each_disturbance(explore):
    source = "setTimeout(() => setTimeout(process.exit, 1, 0), 1); setTimeout(process.exit, 60_000, 1)"
    assert explore(source).returncode == 0
    assert "stalls for 1 min," in explore(source, "--max-delay", "2m").stdout


def test_the_same_seed_explores_the_same_schedules(tickloop):
    arguments = ["--explore", 99, "--epoch", "2030-01-01", "--random-seed", 7, RACES / "job-lease.racy.mjs"]
    assert tickloop(*arguments).stdout == tickloop(*arguments).stdout


def test_a_token_carries_the_epoch_and_the_seed(explore, tickloop, tmp_path):
    source = "console.log(new Date().toISOString(), Math.random(), process.execArgv);" + race("process.exit(1)")
    run = explore(source, "--epoch", "1969-07-20T20:17:40.5Z", "--random-seed", 2**64 - 1)
    replay = tickloop("--schedule", token_in(run.stdout), "main.cjs", cwd=tmp_path)
    assert replay.stdout.startswith("1969-07-20T20:17:40.500Z 0.") and replay.stdout.endswith(" []\n")
    assert replay.stdout in run.stdout


@pytest.mark.parametrize(("on_loss", "flags", "words"), [
    ("require('net').createServer().listen(0, '127.0.0.1')", [], "the run never ends"),
    ("setInterval(() => {}, 1000)", [], "the run does not end"),
    ("for (;;);", ["--test-timeout", 3000], "did not end within"),
    ("process.kill(process.pid, 'SIGKILL')", [], "killed by SIGKILL"),
])
@pytest.mark.bulk
def test_a_run_that_hangs_or_dies_is_a_finding(explore, tickloop, tmp_path, on_loss, flags, words):
    run = explore(race(on_loss), *flags)
    assert run.returncode == 1 and "Found a failure in run" in run.stdout and words in run.stdout, run.stdout
    assert tickloop("--schedule", token_in(run.stdout), *flags, "main.cjs", cwd=tmp_path).returncode in (1, -9)


def test_messages_that_only_a_poll_finds_are_no_hang(tickloop):
    source = """
      const { port1, port2 } = new MessageChannel();
      port1.on("message", (count) => count < 2000 ? port2.postMessage(count + 1) : port1.close());
      port2.postMessage(0);"""
    assert tickloop("--schedule", UNDISTURBED, "-e", source).returncode == 0


def test_no_run_leaves_a_descriptor_or_a_child(explore, tmp_path, wait_for_end):
    run = explore("""
      const fs = require("fs"), net = require("net");
      fs.appendFileSync("counts", fs.readdirSync("/proc/self/fd").length + "\\n");
      fs.openSync("counts");
      const server = net.createServer((socket) => socket.write("hi")).listen(0, "127.0.0.1", () => {
        net.connect(server.address().port, "127.0.0.1").on("data", () => setTimeout(process.exit, 5));
      });
      setTimeout(() => {}, 50);""", "--explore", 12)
    counts = (tmp_path / "counts").read_text().split()
    assert run.returncode == 0 and len(counts) == 12 and len(set(counts[1:])) == 1

    run = explore("require('fs').writeFileSync('pid', `${require('child_process').spawn('sleep', ['60']).pid}`);"
                  "process.exit()")
    assert "A child process or an outside peer took part" in run.stdout
    wait_for_end((tmp_path / "pid").read_text())


def test_every_run_reads_the_same_input(explore, tmp_path):
    (tmp_path / "input").write_text("same")
    with open(tmp_path / "input") as file:
        source = "require('assert').equal(require('fs').readFileSync(0, 'utf8'), 'same');" + race("")
        assert explore(source, stdin=file).returncode == 0


def test_a_terminal_shows_progress_and_erases_it(explore, shown_on_terminal):
    source = "require('child_process').execSync('sleep 0.35');" + race("")
    shown = shown_on_terminal(lambda terminal: explore(source, "--explore", 2, stderr=terminal, check=True))
    assert shown.endswith("exploring: run 2 of 2\r\x1b[K")


@pytest.mark.parametrize("name", ["back-pressure", "closing"])
def test_wires_behave_as_the_system_does(tickloop, name):
    script = Path(__file__).with_name(f"{name}.mjs")
    scheduled = tickloop("--schedule", UNDISTURBED, script)
    assert (scheduled.stdout, scheduled.stderr) == (script.with_suffix(".out").read_text(), "")
    assert tickloop("--clock", "virtual", script).stdout == scheduled.stdout


def test_explain_trace_and_timeline_mark_the_disturbances(explore, tickloop, tmp_path):
    token = token_in(explore(race("process.exitCode = 1")).stdout)
    flags = ["--explain", "--explain-json", "facts.json", "--trace", "trace.json", "--timeline", "lanes.svg"]
    run = tickloop("--schedule", token, *flags, "main.cjs", cwd=tmp_path)
    what = "the process stalls for 28 ms, before running the 1 ms timeout armed"
    assert f"disturbed by the schedule:\n  stall at 1 ms: {what}\n    at main.cjs:3:" in run.stderr

    [fact] = json.loads((tmp_path / "facts.json").read_text())["disturbances"]
    assert (fact["kind"], fact["atMs"], fact["lengthMs"], fact["what"]) == ("stall", 1, 28, what)
    assert fact["site"]["line"] == 3
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    marks = [event for event in events if event.get("cat") == "disturbance"]
    assert [(mark["ph"], mark["ts"]) for mark in marks] == [("b", 1000), ("e", 29000)]
    lane = ElementTree.parse(tmp_path / "lanes.svg").find(".//*[@class='disturbance-lane']")
    assert [text.text for text in lane if text.text] == [f"{what} at main.cjs:3", "stall of 28 ms", "main.cjs:3"]


def test_a_token_outlasts_edits_to_other_lines(explore, tickloop, tmp_path):
    token = token_in(explore(race("process.exit(1)")).stdout)
    edited = "\ufeff// A new comment\nsetTimeout(() => {}, 1);\n" + race("process.exit(4)")
    (tmp_path / "moved.cjs").write_bytes(edited.replace("\n", "\r\n  ").encode())
    assert tickloop("--schedule", token, tmp_path / "moved.cjs").returncode == 4


def test_a_token_of_another_program_does_not_fit(explore, tickloop, tmp_path):
    schedule = Schedule.parse(token_in(explore(race("process.exit(1)")).stdout))
    foreign = tickloop("--schedule", schedule, "-e", "setTimeout(() => {})")
    assert foreign.returncode == 9 and "the schedule does not fit this program" in foreign.stderr

    partly = tickloop("--schedule", schedule.having(schedule.disturbances * 2), "main.cjs", cwd=tmp_path)
    assert partly.returncode == 1 and "never came to 1 of its 2 disturbances" in partly.stderr


@pytest.mark.parametrize(("flags", "words"), [
    (["--schedule", ""], "expected a token"),
    (["--schedule", "main.js"], "expected a token"),
    (["--schedule", with_check("2-0000")], "another format version"),
    (["--schedule", "1-"], "damaged or cut short"),
    (["--schedule", UNDISTURBED[:-1]], "damaged or cut short"),
    (["--schedule", with_check("1-000021000a0")], "damaged or cut short"),
    (["--schedule", with_check("1-000" + "z" * 16 + "1")], "damaged or cut short"),
    (["--schedule", with_check("1-" + "0" * 100_000)], "at most 100,000 characters"),
    (["--explore", "0"], "more than zero"),
    (["--explore", "5", "--schedule", UNDISTURBED], "excludes"),
    (["--explore", "5", "--clock", "real"], "needs the virtual clock"),
    (["--explore", "5", "--max-delay", "2d"], "at most 1d"),
    (["--max-delay", "5ms"], "needs --explore"),
], ids=lambda value: str(value)[:40])
def test_a_bad_command_line_is_refused(tickloop, flags, words):
    run = tickloop(*flags, "-e", "console.log('ran')")
    assert (run.returncode, run.stdout) == (9, "") and words in run.stderr


def test_each_test_file_is_explored_and_the_report_names_the_test(tickloop, tmp_path):
    (tmp_path / "racy.test.mjs").write_text(TEST_FILE.replace("WAIT", "sleep(50)"))
    (tmp_path / "sound.test.mjs").write_text(TEST_FILE.replace("WAIT", "saving"))
    run = tickloop("--test", "--explore", 20, cwd=tmp_path)
    failure = run.stdout.partition("── Failures")[2]
    assert run.returncode == 1 and "racy.test.mjs › saving › is over in time" in failure, run.stdout
    assert "the process stalls for 40 ms, before running the 5 ms timeout armed at racy.test.mjs:9" in failure
    assert run.stdout.count("printed by steady") == 1
    assert run.stdout.splitlines()[-1].startswith("Explored 2 files in ")

    replay = shlex.split(failure.partition("Replay: tickloop ")[2].partition("\n")[0])
    assert replay[2:] == ["--test", "racy.test.mjs"]
    assert tickloop(*replay, cwd=tmp_path).returncode == 1
    assert tickloop(*replay[:-1], "sound.test.mjs", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("reporter", ["dot", "tap", "junit"])
def test_every_reporter_gives_the_replay_even_of_a_run_that_kills_its_worker(tickloop, tmp_path, reporter):
    (tmp_path / "a.test.cjs").write_text(race("process.kill(process.pid, 'SIGKILL')"))
    run = tickloop("--test", "--explore", 20, "--test-reporter", reporter, cwd=tmp_path)
    assert run.returncode == 1 and "SIGKILL" in run.stdout and "Replay: tickloop --schedule 1-" in run.stdout


@pytest.mark.parametrize("flags", [["--explain"], ["--trace", "trace.json"], ["--test", "--timeline", "picture.svg"]])
def test_every_run_can_be_explained(explore, flags):
    run = explore('require("node:test")("waits", (_, done) => {' + race("") + "setTimeout(done, 40); });", *flags)
    assert run.returncode == 0, run.stdout + run.stderr
    assert " 1 run" not in run.stdout


@pytest.mark.parametrize(("work", "words"), [
    ('fs.createReadStream(__filename).on("data", finish)', "main.cjs:3"),
    ('fs.createWriteStream("out").end("text", finish)', "main.cjs:3"),
    ('fs.mkdirSync("folder", { recursive: true }); fs.stat("folder/", finish)', " folder/ "),
])
def test_slow_work_on_files_is_named(explore, work, words):
    run = explore(f"""const fs = require("node:fs");
        let isDone = false, finish = () => {{ isDone = true; }};
        {work};
        setTimeout(() => {{ if (!isDone) process.exit(3); }}, 20);""")
    assert words in run.stdout.splitlines()[1], run.stdout


def test_a_token_of_another_program_gives_the_same_status_under_test(explore, tickloop, tmp_path):
    token = token_in(explore(race("process.exit(1)")).stdout)
    (tmp_path / "other.test.cjs").write_text("require('node:test')('passes', () => {});")
    foreign = tickloop("--schedule", token, "--test", "other.test.cjs", cwd=tmp_path)
    assert foreign.returncode == 9 and "the schedule does not fit this program" in foreign.stdout
    assert tickloop("--schedule", token, "--test", "other.test.cjs", "main.cjs", cwd=tmp_path).returncode == 1
