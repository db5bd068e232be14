#!/usr/bin/env python3
"""Time test runners: on many small files, on a package's own suite, and in memory over a thousand files.

    runner.py build/tickloop --peer node=node --peer bun=bun

The peers must be called node and bun. Each small test leaves a mark, so a runner that skips any fails.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import HERE, OURS, Commands, Figures, argument_parser, print_heading, print_row, runtimes

TEST_FLAGS = {OURS: ["--test"], "node": ["--test"], "bun": ["test", "--isolate"]}
FILES, TESTS = 60, 10
SOURCE = """import assert from "node:assert/strict";
import {{ appendFileSync }} from "node:fs";
import {{ test }} from "node:test";
import {{ setImmediate as turn }} from "node:timers/promises";

for (let index: number = 0; index < {tests}; index++) {{
  test(`file {file}, test ${{index}}`, async () => {{
    assert.deepEqual(await turn({{ index }}), {{ index }});
    appendFileSync(process.env.MARKS!, ".");
  }});
}}
"""
PACKAGES = HERE.parent / "tests/packages"
SUITE = "async-cache-dedupe"


def seconds_for(command: list[str], folder: Path) -> float:
    environment = {**os.environ, "MARKS": str(folder / "marks")}
    began = time.perf_counter()
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900)
    if run.returncode != 0:
        sys.exit(f"{command[0]} ended with {run.returncode}:\n{run.stdout[-2000:]}{run.stderr[-2000:]}")
    return time.perf_counter() - began


def write_small_files(folder: Path, count: int) -> None:
    for file in range(count):
        (folder / f"part{file}.test.ts").write_text(SOURCE.format(file=file, tests=TESTS))
    (folder / "package.json").write_text('{"type": "module"}')


def run_small_files(command: list[str], folder: Path, count: int) -> float:
    marks = folder / "marks"
    marks.write_text("")
    seconds = seconds_for(command, folder)
    if marks.stat().st_size != count * TESTS:
        sys.exit(f"{command[0]} ran {marks.stat().st_size} of {count * TESTS} tests")
    return seconds


def print_times(title: str, rounds: list[Figures]) -> None:
    medians = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
    print_heading(title, "Seconds", f"Over {OURS}")
    for name, seconds in medians.items():
        print_row([name, f"{seconds:.2f}", f"{seconds / medians[OURS]:.2f}"])


def time_small_files(commands: Commands, folder: Path, runs: int) -> None:
    write_small_files(folder, FILES)
    commands = {**commands, f"{OURS} --no-cache": [*commands[OURS], "--no-cache"]}
    rounds = [{name: run_small_files(line, folder, FILES) for name, line in commands.items()} for _ in range(runs)]
    print_times(f"{FILES} files of {TESTS} tests", rounds)


def time_suite(commands: Commands, runs: int) -> None:
    listed = [line.split()[0] for line in (PACKAGES / "suites.txt").read_text().splitlines()]
    files = [name.removeprefix(f"{SUITE}/") for name in listed if name.startswith(f"{SUITE}/")]
    clocks = {"node": commands["node"], OURS: commands[OURS]}
    clocks[f"{OURS} --clock virtual"] = [*commands[OURS], "--clock", "virtual"]
    folder = PACKAGES / "node_modules" / SUITE
    # Their defaults differ, and a suite that sleeps gains from each file that runs alongside.
    arguments = ["--test-concurrency=1", *files]
    rounds = [{name: seconds_for([*line, *arguments], folder) for name, line in clocks.items()} for _ in range(runs)]
    print_times(f"{SUITE}'s {len(files)} files, one at a time", rounds)


def measure_memory(command: list[str], folder: Path) -> None:
    print_heading("Files", "Peak MiB of the largest process")
    for count in (100, 300, 1000):
        write_small_files(folder, count)
        peak = folder / "peak"
        # The first run fills the transform cache.
        for _ in range(2):
            run_small_files(["/usr/bin/time", "-f", "%M", "-o", str(peak), *command], folder, count)
        print_row([f"{count:,}", f"{int(peak.read_text()) / 1024:.0f}"])


def main() -> None:
    args = argument_parser(__doc__, runs=5).parse_args()
    commands = {}
    for name, (program, *flags) in runtimes(args).items():
        if name in TEST_FLAGS:
            commands[name] = [os.path.abspath(shutil.which(program) or program), *flags, *TEST_FLAGS[name]]
    with tempfile.TemporaryDirectory() as folder:
        time_small_files(commands, Path(folder), args.runs)
        measure_memory(commands[OURS], Path(folder))
    time_suite(commands, min(args.runs, 3))


if __name__ == "__main__":
    main()
