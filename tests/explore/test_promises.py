"""The three promises of --explore, on seeded random programs."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from tokens import Schedule, token_in

PROGRAM = Path(__file__).with_name("random-program.mjs")
SEEDS = [1, pytest.param(2, marks=pytest.mark.bulk)]


@pytest.fixture(scope="module")
def findings():
    return {}


@pytest.fixture
def find(tickloop, findings, seed):
    """Gives the schedule under which the program fails, if it is given that weakness."""

    def schedule(weakness):
        if (seed, weakness) not in findings:
            run = tickloop("--explore", 100, "--random-seed", seed, PROGRAM, weakness)
            assert run.returncode == 1 and "AssertionError" not in run.stdout, run.stdout
            findings[seed, weakness] = Schedule.parse(token_in(run.stdout))
        return findings[seed, weakness]

    return schedule


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correct_program_never_fails(tickloop, seed):
    run = tickloop("--explore", 30, "--random-seed", 100 + seed, PROGRAM)
    assert (run.returncode, run.stdout) == (0, "No failure in 30 runs. There are more schedules to try.\n")


@pytest.mark.parametrize("seed", SEEDS)
def test_one_schedule_always_gives_the_same_trace(tickloop, spawn, find):
    finding = find("torn").having(find("torn").disturbances + find("late").disturbances)
    alone = tickloop("--schedule", finding, PROGRAM)
    assert alone.returncode == 0
    assert alone.stdout != tickloop("--schedule", finding.having([]), PROGRAM).stdout

    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as load:
        try:
            crowd = [spawn("--schedule", finding, PROGRAM) for _ in range(4)]
            assert {run.communicate(timeout=60)[0] for run in crowd} == {alone.stdout}
        finally:
            load.kill()


@pytest.mark.parametrize("weakness", ["torn", "late"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_shrunk_schedule_fails_and_needs_all_that_it_has(tickloop, find, weakness):
    finding = find(weakness)

    def status(disturbances):
        return tickloop("--schedule", finding.having(disturbances), PROGRAM, weakness).returncode

    needed = finding.disturbances
    assert needed and status(needed) == 1
    for index, disturbance in enumerate(needed):
        others = needed[:index] + needed[index + 1:]
        assert status(others) != 1
        if disturbance.millis > 1:
            assert status([*others, replace(disturbance, millis=disturbance.millis - 1)]) != 1
