"""What waiting costs: an idle loop, the drift of an interval, and a day of sleeps on the virtual clock."""

import subprocess
import time
from pathlib import Path

import harness
from harness import OURS, Commands

SETTLING_S = 3
IDLE_S = 10
SLEEPS = 86_400


def usage(pid: int) -> tuple[int, float]:
    """How many times a process's threads have been woken, and their milliseconds of CPU."""
    threads = [file.read_text().split() for file in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(fields[2]) for fields in threads), sum(int(fields[0]) for fields in threads) / 1e6


def compare_idle(commands: Commands) -> None:
    harness.print_heading("idle", "wake-ups a second", "CPU a second")
    for name, command in harness.running(commands, "clocks/idle.cjs").items():
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout and process.stdout.readline()
            time.sleep(SETTLING_S)
            wake_ups, cpu_ms = usage(process.pid)
            time.sleep(IDLE_S)
            later_wake_ups, later_cpu_ms = usage(process.pid)
            process.kill()
        cells = [f"{(later_wake_ups - wake_ups) / IDLE_S:.1f}", f"{(later_cpu_ms - cpu_ms) / IDLE_S:.2f} ms"]
        harness.print_row([name, *cells])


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
