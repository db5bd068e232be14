"""--cpu-prof."""

import json
import re
import signal
from collections import Counter

import pytest

# The enum moves every line of the code that runs. The script goes by the time that it has really spent idle and busy,
# since on a busy machine a fixed time could pass while it has no processor.
BUSY = """enum Kind { a, b }
function spin(): void {
  for (const end = process.threadCpuUsage().user + 200_000; process.threadCpuUsage().user < end; );
}
setTimeout(function later(): void {
  if (performance.eventLoopUtilization().idle < 500) return void setTimeout(later, 250);
  spin();
  ENDING
}, 250);
"""


def microseconds_by_stack(profile):
    """Reads the file as a viewer does: each sample lasts until the next."""
    nodes = {node["id"]: node for node in profile["nodes"]}
    parents = {child: node["id"] for node in nodes.values() for child in node["children"]}
    assert set(parents) == set(nodes) - {1}
    assert Counter(profile["samples"]) == {key: node["hitCount"] for key, node in nodes.items() if node["hitCount"]}
    assert min(profile["timeDeltas"]) >= 0
    assert profile["startTime"] + sum(profile["timeDeltas"]) <= profile["endTime"]

    def stack(key):
        return (*stack(parents[key]), nodes[key]["callFrame"]["functionName"]) if key in parents else ()

    times = Counter()
    for key, duration in zip(profile["samples"], profile["timeDeltas"][1:]):
        times[stack(key)] += duration
    return times


@pytest.mark.parametrize(("ending", "status"), [("", 0), ("process.exit(3)", 3), ("throw new Error()", 1)])
def test_profile_has_the_authors_functions_and_the_idle_time(tickloop, tmp_path, ending, status):
    script = tmp_path / "a b.ts"
    script.write_text(BUSY.replace("ENDING", ending))
    assert tickloop("--cpu-prof", script, cwd=tmp_path).returncode == status
    (file,) = tmp_path.glob("*.cpuprofile")
    assert re.fullmatch(r"CPU\.\d{8}\.\d{6}\.\d+\.0\.001\.cpuprofile", file.name)
    profile = json.loads(file.read_text())
    times = microseconds_by_stack(profile)
    assert sum(time for stack, time in times.items() if "later" in stack and "spin" in stack) > 50_000
    assert times[("(idle)",)] > 50_000
    frames = [node["callFrame"] for node in profile["nodes"] if node["callFrame"]["functionName"] == "spin"]
    assert {frame["url"] for frame in frames} == {script.as_uri()}
    assert {frame["lineNumber"] for frame in frames} <= {1, 2}


def test_a_signal_completes_the_profile_of_a_stuck_script(spawn, tmp_path):
    source = "(function stuck() { for (const end = Date.now() + 200; Date.now() < end; ); console.log(); for (;;); })()"
    process = spawn("--cpu-prof", "--cpu-prof-dir", tmp_path / "new/folder", "--cpu-prof-name", "p.json", "-e", source)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == -signal.SIGINT
    times = microseconds_by_stack(json.loads((tmp_path / "new/folder/p.json").read_text()))
    assert any("stuck" in stack for stack in times)


@pytest.mark.parametrize(("flags", "message"), [
    (["--cpu-prof-name", "p.json"], "requires --cpu-prof"),
    (["--cpu-prof", "--cpu-prof-dir", "/dev/null/folder"], "Not a directory"),
    (["--cpu-prof", "--cpu-prof-name", "main.js"], "would overwrite a script"),
])
def test_bad_flags_are_refused(tickloop, flags, message):
    run = tickloop(*flags, "-e", "1")
    assert run.returncode == 9
    assert message in run.stderr
