#!/usr/bin/env python3
"""Measure --explore: runs to the first failure, runs in a second beside starting Node for each, and memory.

    explore.py build/tickloop --peer node=node

It needs the target `search` to be built. --runs is the number of seeds for each bug.
"""

import subprocess
import sys
import time
from pathlib import Path

from harness import HERE, OURS, argument_parser, measure, print_heading, print_row, runtimes

RACES = HERE.parent / "tests/explore/races"
TIMED = ["follower-read", "health-probe", "job-feed", "comment-post", "payment-retry", "settings-save"]
MOST_RUNS = 300
NODE_RUNS = 10


def runs_per_second(tickloop: list[str], script: Path) -> float:
    began = time.perf_counter()
    report = subprocess.run([*tickloop, "--explore", str(MOST_RUNS), str(script)], capture_output=True, text=True)
    if report.returncode != 0:
        sys.exit(report.stdout + report.stderr)
    return int(report.stdout.split()[3]) / (time.perf_counter() - began)


def print_rates(tickloop: list[str], node: list[str]) -> None:
    print_heading("Runs in a second", "--explore", "Starting Node", "Ratio")
    for name in TIMED:
        script = RACES / f"{name}.fixed.mjs"
        ours = runs_per_second(tickloop, script)
        theirs = 1000 * NODE_RUNS / sum(measure([*node, str(script)])["wall_ms"] for _ in range(NODE_RUNS))
        print_row([name, f"{ours:.0f}", f"{theirs:.1f}", f"{ours / theirs:.1f}"])


def print_memory(tickloop: list[str]) -> None:
    print_heading("Runs of follower-read", "Peak MiB")
    for runs in (1000, 10_000):
        figures = measure([*tickloop, "--explore", str(runs), str(RACES / "follower-read.fixed.mjs")])
        print_row([f"{runs:,}", f"{figures['peak_mib']:.0f}"])


def main() -> None:
    args = argument_parser(__doc__, runs=5).parse_args()
    commands = runtimes(args)
    search = Path(commands[OURS][0]).parent / "bench/search"
    subprocess.run([search, str(args.runs), str(MOST_RUNS), *sorted(RACES.glob("*.racy.mjs"))], check=True)
    print_rates(commands[OURS], commands["node"])
    print_memory(commands[OURS])


if __name__ == "__main__":
    main()
