#!/usr/bin/env python3
"""Measure what diagnostics cost for each timer, with their flags off and on.

    cost.py build/tickloop --node node

Flags off: the command against a build of this tree from which every hook has been cut out.
Flags on: --explain against why-is-node-running on Node, and the memory of a short and a long traced run.
Runs are interleaved, and each figure is the least of them, since noise only ever adds.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORKLOADS = ["churn", "fire", "immediate", "sleep"]
# Recording is slower, so those runs are shorter.
RECORDED_COUNTS = {"churn": 200_000, "fire": 200_000, "immediate": 100_000, "sleep": 10_000}
HOOK = re.compile(r"hooks\.observer\?\.\w+\([^;]*\);")


def build_without_hooks() -> Path:
    copy = ROOT / "build" / "without-hooks"
    for name in ("cli", "cmake", "include", "js", "scripts", "src", "tools"):
        shutil.copytree(ROOT / name, copy / name, dirs_exist_ok=True)
    for name in ("CMakeLists.txt", "CMakePresets.json", "LICENSE", "package.json", "package-lock.json"):
        shutil.copy2(ROOT / name, copy / name)
    removed = 0
    for file in [*copy.glob("js/timers/*.ts"), *copy.glob("js/loop/*.ts")]:
        text, count = HOOK.subn(";", file.read_text())
        file.write_text(text)
        removed += count
    if removed == 0:
        sys.exit("found no hook to cut out")
    subprocess.run(["cmake", "--preset", "release", "-DTICKLOOP_BUILD_TESTS=OFF"], cwd=copy, stdout=2, check=True)
    subprocess.run(["cmake", "--build", "build", "--target", "tickloop_cli"], cwd=copy, stdout=2, check=True)
    return copy / "build" / "tickloop"


def compare(commands: dict[str, list[str]], counts: dict[str, int], runs: int) -> list[float]:
    """Print a table, and return for each workload the first command's cost over the second's."""
    print(f"| workload | {' | '.join(commands)} | ratio |\n| --- | --- | --- | --- |")
    ratios = []
    for workload in WORKLOADS:
        arguments = [str(HERE.parent / f"{workload}.cjs"), *([str(counts[workload])] if counts else [])]
        samples: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(runs):
            for name, command in commands.items():
                samples[name].append(json.loads(subprocess.check_output([*command, *arguments]))["ns"])
        ours, theirs = (min(costs) for costs in samples.values())
        ratios.append(ours / theirs)
        print(f"| {workload} | {ours:,.0f} ns | {theirs:,.0f} ns | {ratios[-1]:.2f} |", flush=True)
    print()
    return ratios


def traced_peak_mib(tickloop: str, until: str) -> float:
    flags = ["--clock", "virtual", "--until", until, "--trace", "/dev/null", "--timeline", "/dev/stdout"]
    script = "setInterval(() => clearTimeout(setTimeout(() => {}, 50)), 1000)"
    command = ["/usr/bin/time", "-f", "%M", tickloop, *flags, "-e", script]
    return int(subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()[-1]) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tickloop")
    parser.add_argument("--node", default="node", help="Node 26")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", choices=["off", "on"], help="the first of these builds the library again")
    parser.add_argument("--max-off", type=float, default=1.1, help="fail above this ratio, which allows for noise")
    args = parser.parse_args()

    passed = True
    if args.only != "on":
        commands = {"flags off": [args.tickloop], "hooks cut out": [str(build_without_hooks())]}
        passed &= max(compare(commands, {}, args.runs)) <= args.max_off
    if args.only != "off":
        subprocess.run([ROOT / "scripts/install-npm-packages", HERE], check=True)
        peer = [args.node, "--import", str(HERE / "node_modules/why-is-node-running/index.js")]
        commands = {"--explain": [args.tickloop, "--explain"], "why-is-node-running": peer}
        passed &= max(compare(commands, RECORDED_COUNTS, args.runs)) < 1
        short, long = (traced_peak_mib(args.tickloop, until) for until in ("2d", "20d"))
        print(f"--trace and --timeline: {short:.0f} MiB for 172,800 callbacks, {long:.0f} MiB for 1,728,000")
        passed &= long < 1.25 * short
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
