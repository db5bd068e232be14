"""What the benchmarks share: the runtimes on the command line, measured runs and tables."""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
OURS = "tickloop"

Commands = dict[str, list[str]]
Figures = dict[str, float]


def argument_parser(description: str, runs: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tickloop", help="the command that runs a script")
    parser.add_argument("--peer", action="append", required=True, metavar="NAME=COMMAND")
    parser.add_argument("--runs", type=int, default=runs)
    return parser


def runtimes(args: argparse.Namespace) -> Commands:
    peers = dict(peer.split("=", 1) for peer in args.peer)
    return {name: shlex.split(line) for name, line in {OURS: args.tickloop, **peers}.items()}


def running(commands: Commands, script: str, *arguments: object) -> Commands:
    return {name: [*command, str(HERE / script), *map(str, arguments)] for name, command in commands.items()}


def measure(command: list[str]) -> Figures:
    """The figures that the program prints as JSON, if it does, with its `wall_ms` and `peak_mib`."""
    began = time.perf_counter()
    run = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, timeout=900)
    wall_ms = (time.perf_counter() - began) * 1000
    if run.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed: {run.stderr.strip()[:300]!r}")
    printed = json.loads(run.stdout) if run.stdout.startswith("{") else {}
    return {**printed, "wall_ms": wall_ms, "peak_mib": int(run.stderr.split()[-1]) / 1024}


def interleave(commands: Commands, runs: int) -> dict[str, list[Figures]]:
    """Runs the commands in turn, so that a noisy moment falls on all of them alike."""
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(runs)]
    return {name: [figures[name] for figures in rounds] for name in commands}


def medians(samples: dict[str, list[Figures]], figure: str) -> Figures:
    return {name: statistics.median(run[figure] for run in runs) for name, runs in samples.items()}


def lead(costs: Figures) -> float:
    """The best peer's cost over tickloop's: above 1, tickloop is ahead."""
    return min(cost for name, cost in costs.items() if name != OURS) / costs[OURS]


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(cells)
    print_row("---" for _ in cells)
