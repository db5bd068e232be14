"""What waiting costs: an idle loop, the drift of an interval, and a day of sleeps on the virtual clock."""

import contextlib
import subprocess
import time
from pathlib import Path

import harness
from harness import OURS, Commands

SETTLING_S = 3
IDLE_S = 10
SAMPLES_PER_S = 20
SLEEPS = 86_400


def usage_by_thread(pid: int) -> dict[str, tuple[int, float]]:
    """How many times each of a process's threads has been woken, and its milliseconds of CPU."""
    usage = {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            cpu_ns, _, wake_ups = (thread / "schedstat").read_text().split()
            usage[thread.name] = (int(wake_ups), int(cpu_ns) / 1e6)
    return usage


def idle_usage(pid: int) -> tuple[float, float]:
    """Wake-ups and milliseconds of CPU a second. A thread's counts end with it, so they are read throughout."""
    before = usage_by_thread(pid)
    after = dict(before)
    for _ in range(IDLE_S * SAMPLES_PER_S):
        time.sleep(1 / SAMPLES_PER_S)
        after |= usage_by_thread(pid)
    wake_ups, cpu_ms = (sum(column) for column in zip(*after.values()))
    earlier_wake_ups, earlier_cpu_ms = (sum(column) for column in zip(*before.values()))
    return (wake_ups - earlier_wake_ups) / IDLE_S, (cpu_ms - earlier_cpu_ms) / IDLE_S


def compare_idle(commands: Commands) -> None:
    harness.print_heading("idle", "wake-ups a second", "CPU a second")
    for name, command in harness.running(commands, "clocks/idle.cjs").items():
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout and process.stdout.readline()
            time.sleep(SETTLING_S)
            wake_ups, cpu_ms = idle_usage(process.pid)
            process.kill()
        harness.print_row([name, f"{wake_ups:.1f}", f"{cpu_ms:.2f} ms"])


def compare_drift(commands: Commands, runs: int) -> None:
    intervals = {f"{name}, setInterval": line for name, line in harness.running(commands, "clocks/drift.mjs").items()}
    every = {f"{OURS}, every": [*intervals[f"{OURS}, setInterval"], "every"]}
    harness.print_heading("200 beats of 10 ms", "off the grid")
    for name, drift in harness.medians(harness.interleave({**every, **intervals}, runs), "ms").items():
        harness.print_row([name, f"{drift:.2f} ms"])


def compare_virtual_day(commands: Commands, runs: int) -> None:
    """Both clocks inside are false, so each process is timed from outside, less a run with no sleeps."""
    faking = {OURS: [*commands[OURS], "--clock", "virtual"], "bun": commands["bun"]}
    both = harness.running(faking, "clocks/sleeps.cjs", SLEEPS)
    both |= {f"empty {name}": line for name, line in harness.running(faking, "clocks/sleeps.cjs", 0).items()}
    times = harness.medians(harness.interleave(both, runs * 3), "wall_ms")
    harness.print_heading(f"{SLEEPS:,} sleeps of a second", "the sleeps", "the whole process")
    for name in faking:
        harness.print_row([name, f"{times[name] - times[f'empty {name}']:.0f} ms", f"{times[name]:.0f} ms"])


def main() -> None:
    args = harness.argument_parser(__doc__, runs=3).parse_args()
    commands = harness.runtimes(args)
    compare_virtual_day(commands, args.runs)
    compare_drift(commands, args.runs)
    compare_idle(commands)


if __name__ == "__main__":
    main()
