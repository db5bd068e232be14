"""The few tests whose subject is waiting itself. They count events, and give every real wait a wide margin."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest


def wake_ups(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("\nvoluntary_ctxt_switches:")[2].split()[0])


def is_asleep(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("S")


@pytest.mark.parametrize("extra", ["", "setImmediate(() => {}).unref()"])
def test_an_idle_loop_sleeps(spawn, extra):
    process = spawn("-e", f"setTimeout(() => {{}}, 3_600_000); setTimeout(() => {{ console.log('idle'); {extra} }})")
    assert process.stdout.readline() == "idle\n"
    time.sleep(0.3)
    before = wake_ups(process.pid)
    asleep = 0
    for _ in range(20):
        time.sleep(0.05)
        asleep += is_asleep(process.pid)
    assert asleep >= 10, "it spins"
    assert wake_ups(process.pid) - before < 50, "it polls"


@pytest.mark.parametrize("profile", ["node", "app"])
def test_stop_and_continue_coalesces_beats(spawn, profile):
    process = spawn("--profile", profile, "-e", """
        let last = performance.now();
        const sinceStop = [];
        const interval = setInterval(() => {
          const now = performance.now();
          if (now - last > 1000 || sinceStop.length > 0) sinceStop.push(now);
          last = now;
          if (sinceStop.length < 4) return;
          // A beat that is late may have the next on its heels, but the fourteen that were missed would be one burst.
          console.log("the beats waited:", now - sinceStop[0] > 90);
          clearInterval(interval);
        }, 100);
        setTimeout(() => console.log("timeout"), 1000);
        console.log("armed");
    """)
    assert process.stdout.readline() == "armed\n"
    process.send_signal(signal.SIGSTOP)
    os.waitpid(process.pid, os.WUNTRACED)
    time.sleep(1.5)
    process.send_signal(signal.SIGCONT)
    assert sorted(process.stdout.read().splitlines()) == ["the beats waited: true", "timeout"]
    assert process.wait() == 0


@pytest.mark.parametrize("seconds", ["86400", "-86400"])
def test_a_step_in_the_wall_clock_moves_no_timer(root, spawn, tmp_path, seconds):
    shim = tmp_path / "stepped_clock.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, root / "tests/fixtures/stepped_clock.c"], check=True)
    step = tmp_path / "step"
    environment = {**os.environ, "LD_PRELOAD": str(shim), "STEP_FILE": str(step), "STEP_SECONDS": seconds}
    environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    process = spawn("-e", """
        const date = Date.now();
        const hour = setTimeout(() => console.log("WRONG: an hour has not passed"), 3_600_000);
        const watch = setInterval(() => {
          if (Math.abs(Date.now() - date) < 3_600_000) return;
          clearInterval(watch);
          const start = performance.now();
          setTimeout(() => {
            console.log("on time:", performance.now() - start >= 50);
            clearTimeout(hour);
          }, 50);
        }, 5);
        console.log("armed");
    """, env=environment)
    assert process.stdout.readline() == "armed\n"
    step.touch()
    assert process.communicate(timeout=30)[0] == "on time: true\n"
