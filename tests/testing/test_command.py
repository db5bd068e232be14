"""Finding files, keeping them apart, filters, Ctrl-C and --watch."""

import json
import os
import signal
import subprocess

import pytest


def test_files_are_found_by_nodes_patterns(project):
    found = ["a.test.js", "b-test.cjs", "c_test.mts", "lib/test-d.ts", "lib/test.mjs", "test/deep/e.js"]
    for name in [*found, "contest.js", "tests/f.js", "test/g.d.ts", "test/h.json", "node_modules/i.test.js",
                 ".hidden/j.test.js"]:
        project.write(name, "", imports="")
    assert project.tap().results == [f"ok {name}" for name in found]
    assert project.tap("test", "tests/*.js", "test/deep/e.js").results == ["ok test/deep/e.js", "ok tests/f.js"]


def test_finding_nothing_is_a_failure(project):
    run = project.run()
    assert run.returncode == 1 and "no test files" in run.stderr


@pytest.mark.parametrize(("arguments", "cause"), [
    (["--test", "--test-name-pattern=("], "invalid regular expression"),
    (["--test", "--test-reporter=lcov"], "spec|dot|tap|junit"),
    (["--test", "--test-reporter=tap", "--test-reporter=dot"], "--test-reporter-destination"),
    (["--test", "--test-timeout=soon"], "--test-timeout"),
    (["--test-worker", "a.js"], "--test-worker"),
    (["--test", "a.js", "--test-only"], "must come before"),
    (["--watch", "a.js"], "needs --test"),
])
def test_a_bad_command_line_is_refused(tickloop, tmp_path, arguments, cause):
    run = tickloop(*arguments, cwd=tmp_path)
    assert run.returncode == 9 and cause in run.stderr


def test_what_a_file_changes_reaches_no_other(project):
    project.write("1.test.mjs", """
        import fs from "node:fs";
        test("meddles", () => {
          process.chdir("/");
          process.env.MEDDLED = globalThis.meddled = Array.prototype.meddled = "yes";
          process.on("SIGUSR2", () => {});
          process.umask(0o777);
          fs.readFileSync = undefined;
          new FinalizationRegistry(() => console.log("finalized")).register({}, 0);
        });
    """)
    check = """
        import assert from "node:assert/strict";
        import fs from "node:fs";
        test("is untouched", async () => {
          assert.deepEqual([process.env.MEDDLED, globalThis.meddled, [].meddled], [undefined, undefined, undefined]);
          assert.ok(fs.readFileSync("1.test.mjs") && process.umask() !== 0o777);
          assert.notEqual(new Date(0).getTimezoneOffset(), -330);
          assert.deepEqual(process.execArgv, ["--expose-gc"]);
          gc();
          await new Promise((end) => setTimeout(end, 20));
        });
    """
    project.write("2.test.mjs", check)
    project.write("3.test.mjs", 'test("moves", () => { process.env.TZ = "Asia/Kathmandu"; });')
    project.write("4.test.mjs", check)
    run = project.tap("--test-concurrency", "1", "--expose-gc", "--test-force-exit")
    assert (run.returncode, run.counts["pass"]) == (0, 4), run.stdout
    assert "finalized" not in run.stdout


def test_files_run_side_by_side_and_keep_their_output_together(project):
    for own, other in ("a", "b"), ("b", "a"):
        project.write(f"{own}.test.mjs", f"""
            import fs from "node:fs";
            test("meets", async (t) => {{
              console.log("{own} one");
              fs.writeFileSync("{own}", "");
              await t.waitFor(() => fs.statSync("{other}"), {{ timeout: 50_000 }});
              process.stderr.write("{own} two");
            }});
        """)
    printed = [line for line in project.tap("--test-concurrency=2").stdout.splitlines() if line[:3] in ("# a", "# b")]
    assert printed == ["# a one", "# a two", "# b one", "# b two"]


FILTERED = """
    describe("A", () => { test("a1"); test.only("a2"); describe("B", () => { test("b1"); }); });
    describe.only("C", () => { test("c1"); });
    test("t", { only: true }, async (t) => { await t.test("s1"); t.runOnly(true); await t.test("s2"); });
    test("u", (t) => t.test("a1"));
"""


@pytest.mark.parametrize(("flags", "names"), [
    (["--test-only"], "a2 A c1 C s1 t"),
    (["--test-name-pattern=a1", "--test-name-pattern=^A B"], "a1 b1 B A"),
    (["--test-skip-pattern=/^[a-c]1?$/i"], "s1 s2 t u"),
])
def test_filters_choose_as_nodes_do(project, flags, names):
    project.write("a.test.mjs", FILTERED)
    assert project.tap(*flags).results == [f"ok {name}" for name in names.split()]


def test_a_file_runs_by_itself_too(project, tickloop):
    file = project.write("a.mjs", 'test.only("fails", () => { throw new Error("why"); }); test("other", () => {});')
    run = tickloop(file)
    assert run.returncode == 1 and "Error: why" in run.stdout and "other" not in run.stdout.partition("Failures")[0]


def test_flags_apply_to_each_file(project):
    for name in "ab":
        project.write(f"{name}.test.mjs", """
            test("plug-in", () => new Promise((end) => {
              console.log(typeof setTimeout(end, 5), typeof Script.exit, new Date().getUTCFullYear(), Math.random());
            }));
        """)
    run = project.tap("--profile=app", "--clock=virtual", "--epoch=2040-06-01", "--random-seed=1", "--trace=t.json")
    printed = [line for line in run.stdout.splitlines() if line.startswith("# number function 2040")]
    assert run.returncode == 0 and len(printed) == 2 and printed[0] == printed[1]
    for name in "ab":
        assert json.loads((project.folder / f"t.{name}.test.mjs.json").read_text())


def test_mocked_timers_have_numbers_in_the_app_profile(project):
    project.write("a.test.mjs", """
        test("plug-in", (t) => {
          t.mock.timers.enable();
          const task = t.mock.fn();
          const [kept, cleared] = [setTimeout(task, 5), setInterval(task, 5)];
          t.assert.equal(typeof kept, "number");
          clearInterval(cleared);
          t.mock.timers.tick(100);
          t.assert.equal(task.mock.callCount(), 1);
        });
        test("waits for nothing", () => new Promise(() => {}));
    """)
    run = project.tap("--profile=app")
    assert run.results == ["ok plug-in", "not ok waits for nothing"] and "can never finish" in run.stdout


def test_files_share_a_translator_that_a_fault_does_not_spoil(project):
    project.write("1.test.ts", f"let deep: number = {'(' * 5000}1{')' * 5000};")
    project.write("2.test.ts", "let broken: = 1;")
    project.write("3.test.ts", 'enum Kind { plain } test(Kind[0] as string, () => {});')
    run = project.tap("--no-cache", "--test-concurrency=1", "--experimental-strip-types", "--enable-source-maps")
    assert run.results == ["not ok 1.test.ts", "not ok 2.test.ts", "ok plain"]


def test_results_survive_a_polluted_prototype(project):
    project.write("a.test.mjs", """
        test("pollutes", (t) => { Object.prototype.toJSON = () => 1; return t.test("inner", () => {}); });
    """)
    assert project.tap().results == ["ok inner", "ok pollutes"]


def test_output_is_not_pinned_on_one_of_the_tests_that_run_together(project):
    project.write("a.test.mjs", """
        describe("together", { concurrency: true }, () => {
          const spoken = Promise.withResolvers();
          test("speaks", async () => { await new Promise(setImmediate); console.log("hello"); spoken.resolve(); });
          test("is silent", () => spoken.promise);
        });
    """)
    assert "\n    │ hello\n" in project.run().stdout


def test_ctrl_c_prints_what_is_known_and_leaves_nothing_behind(project, spawn, wait_for_end):
    project.write("a.test.mjs", """
        import { spawn } from "node:child_process";
        import { renameSync, writeFileSync } from "node:fs";
        test("quick", () => {});
        test("spins", () => {
          writeFileSync("part", `${process.pid} ${spawn("sleep", ["100"]).pid}`);
          renameSync("part", "pids");
          for (;;);
        });
    """)
    command = spawn("--test", cwd=project.folder)
    pids = project.wait_for("pids").split()
    command.send_signal(signal.SIGINT)
    report = command.communicate(timeout=50)[0]
    assert command.returncode == 130
    assert "✔ quick" in report and "✖ spins" in report and "interrupted" in report
    for pid in pids:
        wait_for_end(pid)


def test_ctrl_c_says_where_the_test_was_waiting_and_completes_its_trace(project, spawn):
    project.write("a.test.mjs", """
        import { writeFileSync } from "node:fs";
        test("hangs", async () => {
          setInterval(() => writeFileSync("ready", "yes"), 10);
          await new Promise(() => {});
        });
    """)
    command = spawn("--test", "--trace=trace.json", cwd=project.folder)
    project.wait_for("ready")
    command.send_signal(signal.SIGUSR1)
    command.send_signal(signal.SIGINT)
    report = command.communicate(timeout=50)[0]
    assert command.returncode == 130
    assert "It was waiting at a.test.mjs:4:" in report and "Pending: an interval of 10 ms" in report
    assert "a.test.mjs:3" in json.dumps(json.loads((project.folder / "trace.json").read_text()))


def test_watch_runs_what_a_change_touches(project, spawn):
    project.write("lib/value.mjs", "export default 1;", imports="")
    project.write("a.test.mjs", 'import value from "./lib/value.mjs"; test(`sees ${value}`, () => {});')
    project.write("b.test.mjs", 'test("bystander", () => {});')
    command = spawn("--test", "--watch", cwd=project.folder, stderr=subprocess.STDOUT)

    def next_round():
        lines = []
        while "Waiting for changes" not in (line := command.stdout.readline()):
            assert line, lines
            lines.append(line)
        return "".join(lines)

    def save(name, source):
        (project.folder / "saving").write_text(source)
        os.replace(project.folder / "saving", project.folder / name)

    assert "2 passed" in next_round()
    save("lib/value.mjs", "export default 2;")
    report = next_round()
    assert "sees 2" in report and "bystander" not in report
    save("c.test.mjs", 'import "./later.mjs";')
    assert "1 failed" in next_round()
    save("later.mjs", "")
    assert "✔ c.test.mjs" in next_round()
    command.send_signal(signal.SIGINT)
    assert command.wait(timeout=50) == 130
