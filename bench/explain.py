"""What diagnostics cost for each timer.

With their flags off: against a build of this tree from which every hook has been cut out.
With --explain: against why-is-node-running on Node. With --trace and --timeline: memory, as the run gets longer.
"""

import re
import shutil
import subprocess
import sys

import harness
from harness import HERE, OURS, Commands

ROOT = HERE.parent
HOOK = re.compile(r"hooks\.observer\?\.\w+\([^;]*\);")
# Each workload's size with the flags off, and with recording on.
WORKLOADS = {
    "churn": (3_000_000, 100_000),
    "refresh": (3_000_000, 1_000_000),
    "fire": (1_000_000, 100_000),
    "immediate": (1_000_000, 100_000),
    "sleep": (50_000, 5_000),
}


def build_without_hooks() -> str:
    copy = ROOT / "build" / "without-hooks"
    for name in ("cli", "cmake", "include", "js", "scripts", "src", "tools"):
        shutil.rmtree(copy / name, ignore_errors=True)
        shutil.copytree(ROOT / name, copy / name)
    for name in ("CMakeLists.txt", "CMakePresets.json", "LICENSE", "package.json", "package-lock.json"):
        shutil.copy2(ROOT / name, copy / name)
    removed = 0
    for file in [*copy.glob("js/core/timers/*.ts"), *copy.glob("js/core/loop/*.ts")]:
        text, count = HOOK.subn(";", file.read_text())
        file.write_text(text)
        removed += count
    if removed == 0:
        sys.exit("found no hook to cut out")
    subprocess.run(["cmake", "--preset", "release", "-DTICKLOOP_BUILD_TESTS=OFF"], cwd=copy, stdout=2, check=True)
    subprocess.run(["cmake", "--build", "build", "--target", "tickloop_cli"], cwd=copy, stdout=2, check=True)
    return str(copy / "build" / "tickloop")


def compare(title: str, commands: Commands, runs: int, *, is_recording: bool) -> None:
    harness.print_heading(title, *commands, "lead")
    for workload, (usual_size, recorded_size) in WORKLOADS.items():
        running = harness.running(commands, f"{workload}.cjs", recorded_size if is_recording else usual_size)
        costs = harness.medians(harness.interleave(running, runs), "ns")
        harness.print_row([workload, *(f"{cost:,.0f} ns" for cost in costs.values()), f"{harness.lead(costs):.2f}"])


def compare_memory(tickloop: list[str]) -> None:
    harness.print_heading("--trace and --timeline", "peak memory")
    flags = ["--clock", "virtual", "--trace", "/dev/null", "--timeline", "/dev/stdout"]
    script = "setInterval(() => clearTimeout(setTimeout(() => {}, 50)), 1000)"
    for callbacks in (100_000, 1_000_000):
        peak_mib = harness.measure([*tickloop, *flags, "--until", f"{callbacks}s", "-e", script])["peak_mib"]
        harness.print_row([f"{callbacks:,} callbacks", f"{peak_mib:.0f} MiB"])


def main() -> None:
    args = harness.argument_parser(__doc__, runs=5).parse_args()
    commands = harness.runtimes(args)
    ours = commands[OURS]
    subprocess.run([ROOT / "scripts/install-npm-packages", HERE / "why-running"], check=True)
    peer = [*commands["node"], "--import", str(HERE / "why-running/node_modules/why-is-node-running/index.js")]

    compare("flags off", {OURS: ours, "hooks cut out": [build_without_hooks()]}, args.runs, is_recording=False)
    compare("--explain", {OURS: [*ours, "--explain"], "why-is-node-running": peer}, args.runs, is_recording=True)
    compare_memory(ours)


if __name__ == "__main__":
    main()
