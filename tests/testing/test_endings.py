"""A run never hangs, and says why it would have. tests/cases/test has the plainest case of each kind."""

import pytest

VIRTUAL = ("--clock", "virtual")


def test_a_timeout_says_where_the_test_waited_and_what_was_pending(project):
    project.write("a.test.mjs", """
        async function helper() {
          await new Promise((resolve) => { const timer = setTimeout(resolve, 9e6); after(() => timer.close()); });
        }
        test("slow", { timeout: 3_600_000 }, async () => {
          await helper();
        });
        test("next", () => {});
    """)
    run = project.run(*VIRTUAL)
    assert run.returncode == 1
    for text in ["timed out after 3600000ms", "waiting at a.test.mjs:2:", "a.test.mjs:5:", "timeout of 2 h 30 min",
                 "✔ next"]:
        assert text in run.stdout


def test_the_real_limit_ends_a_wait_that_virtual_time_never_would(project):
    project.write("a.test.mjs", """
        test("polls", async (t) => {
          const timer = setInterval(() => {}, 1000);
          t.after(() => clearInterval(timer));
          await new Promise(() => {});
        });
        test("has its own limit", { timeout: 50_000 }, () => {
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        });
    """)
    run = project.tap(*VIRTUAL, "--test-timeout=1500")
    assert run.results == ["not ok polls", "ok has its own limit"]
    assert "a.test.mjs:4:" in run.stdout


def test_a_larger_timeout_raises_the_real_limit_for_the_test_and_its_parent(project):
    project.write("a.test.mjs", """
        test("outer", (t) => t.test("inner", { timeout: 50_000 }, () => new Promise((end) => setTimeout(end, 2500))));
    """)
    assert project.tap("--test-timeout=1500").results == ["ok inner", "ok outer"]


def test_only_the_innermost_wait_fails_when_nothing_is_pending(project):
    project.write("a.test.mjs", """
        describe("suite", () => {
          test("parent", async (t) => {
            await t.test("stuck", (t, done) => {});
            await t.test("sibling", () => {});
          });
        });
        describe("hooked", () => {
          before(async () => { await new Promise(() => {}); });
          test("never starts", () => {});
        });
        test("last", () => {});
    """)
    run = project.tap()
    assert run.results == ["not ok stuck", "ok sibling", "not ok parent", "not ok suite", "not ok never starts",
                           "not ok hooked", "ok last"]
    assert "had not called its callback" in run.stdout and "a.test.mjs:8:" in run.stdout


def test_a_dropped_timer_is_told_from_housekeeping_and_from_one_that_other_work_covers(project):
    project.write("a.test.mjs", """
        setInterval(() => {}, 50).unref();
        test("dropped", () => new Promise((end) => AbortSignal.timeout(30_000).onabort = end));
        test("covered", async () => {
          const held = setTimeout(() => {}, 1000);
          await new Promise((end) => setTimeout(end, 500).unref());
          clearTimeout(held);
        });
        test("meant", () => new Promise((end) => setTimeout(end, 5).unref())); // tickloop: background
    """)
    run = project.tap(*VIRTUAL, "--fail-on-dropped")
    assert run.results == ["not ok dropped", "ok covered", "ok meant"]
    assert "a.test.mjs:2:" in run.stdout and "a.test.mjs:1:" not in run.stdout


def test_tests_may_come_late_but_an_interval_is_no_reason_to_wait(project):
    project.write("timer.test.mjs", """
        setInterval(() => {}, 10_000);
        test("first", () => {});
        setTimeout(() => test("after a timer", () => {}), 5000);
    """)
    project.write("await.test.mjs", """
        import { setTimeout as sleep } from "node:timers/promises";
        (async () => { await sleep(3000); await sleep(3000); test("after an await", () => {}); })();
    """)
    project.write("none.test.mjs", "setInterval(() => {}, 10_000);")
    project.write("stalled.test.mjs", 'test("before", () => {});\nawait new Promise(() => {});')
    run = project.tap(*VIRTUAL)
    assert run.results == ["ok after an await", "not ok none.test.mjs", "ok before", "not ok stalled.test.mjs",
                           "ok first", "ok after a timer"]
    for text in ["before its first test", "stalled.test.mjs:2:", "own code leaked an interval"]:
        assert text in run.stdout


def test_a_wait_for_a_mocked_timer_is_called_that(project):
    project.write("a.test.mjs", """
        test("forgets", (t) => { t.mock.timers.enable(); return new Promise((end) => setTimeout(end, 5)); });
        test("is stuck for another reason", () => new Promise(() => {}));
    """)
    first, second = project.run().stdout.split("✖ a.test.mjs › ")[1:]
    assert "mock.timers holds 1 timer" in first and "mock.timers" not in second


def test_a_leaked_child_is_one_leak(project):
    project.write("a.test.mjs", """
        import { spawn } from "node:child_process";
        test("spawns", () => void spawn("sleep", ["100"]));
    """)
    report = project.run().stdout
    assert "leaked a child process (sleep 100)" in report and "1 leak " in report


def test_a_file_that_a_diagnostic_flag_fails_says_why_among_the_failures(project):
    project.write("a.test.mjs", 'test("abandons", () => void (async () => await new Promise(() => {}))());')
    run = project.run("--fail-on-waiting")
    assert run.returncode == 1 and "--fail-on-waiting: a function never" in run.stdout.partition("── Failures")[2]


def test_a_late_error_names_the_test_that_armed_it(project):
    project.write("a.test.mjs", """
        test("careless", () => void setTimeout(() => { throw new Error("too late"); }, 10));
        test("innocent", () => new Promise((end) => setTimeout(end, 50)));
    """)
    run = project.tap(*VIRTUAL)
    assert (run.returncode, run.results) == (1, ["ok careless", "ok innocent", "not ok a.test.mjs"])
    assert 'test "careless" began' in run.stdout and "too late" in run.stdout


def test_each_broken_file_is_one_failure_and_the_others_run(project):
    causes = {
        "1-syntax": ("let = = 1;", "SyntaxError"),
        "2-import": ('import "./absent.mjs";', "absent.mjs"),
        "3-throw": ('throw new RangeError("at the top");', "at the top"),
        "4-killed": ('test("dies", () => process.kill(process.pid, "SIGKILL")); test("unrun", () => {});', "SIGKILL"),
        "5-status": ('test("fine", () => { process.exitCode = 3; });', "status 3"),
    }
    for name, (source, _) in causes.items():
        project.write(f"{name}.test.mjs", source)
    project.write("6.test.mjs", 'test("survivor", () => {});')
    run = project.tap("--test-concurrency=1", ".", "7-missing.mjs")
    assert (run.returncode, run.counts["fail"], run.counts["pass"]) == (1, 6, 2)
    for cause in [*(cause for _, cause in causes.values()), "Could not find '7-missing.mjs'", 'never ran: "unrun"']:
        assert cause in run.stdout


@pytest.mark.bulk
def test_a_blocked_worker_is_killed(project):
    project.write("a.test.mjs", 'test("blocks", () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0));')
    project.write("b.test.mjs", 'test("next file", () => {});')
    run = project.tap("--test-timeout=1000", "--test-concurrency=1")
    assert run.results == ["not ok blocks", "ok next file"]
    assert "cannot be interrupted" in run.stdout


def test_a_plain_script_is_a_test_and_gets_the_time_that_it_needs(project):
    project.write("exits.test.mjs", "process.exit(0);", imports="")
    project.write("slow.test.mjs", "setTimeout(() => setTimeout(console.log, 3000, 'done'), 3000);", imports="")
    run = project.tap(*VIRTUAL)
    assert run.results == ["ok exits.test.mjs", "ok slow.test.mjs"]
    assert "# done" in run.stdout


def test_the_last_line_offers_the_virtual_clock_only_where_it_would_help(project):
    project.write("a.test.mjs", """
        test("sleeps for longer than the file has worked", async () => {
          await new Promise((end) => setTimeout(end, 1500 + 3 * performance.now()));
        });
    """)
    assert "--clock virtual would save" in project.run().stdout.splitlines()[-1]
    assert "--clock virtual" not in project.run(*VIRTUAL).stdout
