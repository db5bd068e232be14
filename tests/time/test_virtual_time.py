"""What the virtual clock promises across whole runs."""

import os
import pty
import re
import select
import signal

import pytest

JITTERED_BACK_OFF = """
    (async () => {
      for (let attempt = 0; attempt < 20; attempt++) {
        await require("timers/promises").setTimeout(Math.random() * 2 ** attempt + 1);
        console.log(new Date().toISOString(), performance.now(), String(process.hrtime.bigint()), process.uptime());
      }
    })();
"""


def seeded_run(tickloop, seed):
    flags = ["--clock", "virtual", "--epoch", "2030-01-01", "--random-seed", seed]
    return tickloop(*flags, "-e", JITTERED_BACK_OFF).stdout


@pytest.mark.bulk
def test_a_hundred_seeded_runs_are_identical(tickloop):
    outputs = {seeded_run(tickloop, 7) for _ in range(100)}
    assert [len(output.splitlines()) for output in outputs] == [20]
    assert seeded_run(tickloop, 8) not in outputs


def test_a_long_run_shows_its_progress_on_a_terminal(spawn):
    screen, terminal = pty.openpty()
    spawn("--clock", "virtual", "--until", "3650d", "-e", "setInterval(() => {}, 1)", stderr=terminal)
    assert select.select([screen], [], [], 30)[0]
    assert re.match(r"virtual time: \d+d \d\d:\d\d:\d\d of 3650d 00:00:00", os.read(screen, 100).decode())


def test_progress_is_erased_before_the_script_prints(spawn):
    screen, terminal = pty.openpty()
    script = "process.on('SIGHUP', () => console.log('ok')); setInterval(() => {}, 1)"
    process = spawn("--clock", "virtual", "-e", script, stdout=terminal, stderr=terminal)
    shown = b""
    while b"ok" not in shown:
        assert select.select([screen], [], [], 30)[0]
        shown += os.read(screen, 1000)
        process.send_signal(signal.SIGHUP)
    assert re.match(rb"(virtual time: [^\x1b]*\x1b\[K\x1b\[\d+D)+\x1b\[Kok", shown)


def test_no_progress_goes_to_a_pipe(spawn):
    process = spawn("--clock", "virtual", "--until", "3650d", "-e", "setInterval(() => {}, 1)")
    assert select.select([process.stderr], [], [], 1.5)[0] == []
    assert process.poll() is None
