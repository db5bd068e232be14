"""Child processes without descriptors, in the reports, and after the script has ended."""

import os
import resource
import signal


def test_running_out_of_descriptors_is_an_error_that_leaks_nothing(tickloop_from_cache):
    """Each round has one more descriptor free, so the failure comes at each step of starting in turn."""
    run = tickloop_from_cache("-e", """
        const fs = require("node:fs");
        const { spawn, spawnSync } = require("node:child_process");
        const count = () => fs.readdirSync("/proc/self/fd").length;
        const children = () => fs.readFileSync(`/proc/self/task/${process.pid}/children`, "utf8").trim();
        const attempt = () => new Promise((resolve) => {
          let outcome = "ok";
          spawn("true").on("error", (error) => (outcome = error.code)).on("close", () => resolve(outcome));
        });
        (async () => {
          console.log(await attempt());
          await new Promise((resolve) => setTimeout(resolve, 1));
          const before = count();
          const taken = [];
          try { for (;;) taken.push(fs.openSync("/dev/null")); } catch {}
          const outcomes = new Set();
          while (taken.length > 0 && !outcomes.has("ok")) {
            outcomes.add(`sync ${spawnSync("true").error?.code}`).add(await attempt());
            fs.closeSync(taken.pop());
          }
          for (const fd of taken) fs.closeSync(fd);
          await new Promise((resolve) => setTimeout(resolve, 1));
          console.log([...outcomes].join(), count() - before, JSON.stringify(children()));
        })();
    """, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    assert run.stdout.splitlines() == ["ok", 'sync EMFILE,EMFILE,sync undefined,ok 0 ""'], run.stderr


def test_a_child_outlives_the_command_and_is_named_in_its_report(tickloop, tmp_path):
    (tmp_path / "main.cjs").write_text("""const { spawn } = require("node:child_process");
        console.log(spawn("sleep", ["60"], { stdio: "ignore" }).pid);""")
    run = tickloop("--explain", "--until", "10ms", "main.cjs", cwd=tmp_path)
    os.kill(int(run.stdout), signal.SIGKILL)
    assert "child-process (sleep 60)\n    at main.cjs:2:" in run.stderr
