"""Random programs over node:stream give the traces that they give on Node 26, whose digests are recorded here.

To compare with Node 26 itself, which shows the traces, and for a longer run:

    NODE_26=path/to/node TICKLOOP_PROGRAMS=5000 python3 -m pytest tests/streams

To record again after changing the programs: NODE_26=path/to/node python3 tests/streams/test_random_streams.py
"""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parent / "random-programs.cjs"
RECORD = Path(__file__).parent / "node-26.digests"
RECORDED_COUNT = 150
NODE = os.environ.get("NODE_26")

# The share of programs that may differ. Where chains of promises race, the number of jobs in each decides the order.
TOLERANCE = {
    **dict.fromkeys(["readable", "writable", "duplex", "pair", "pipe", "compose", "from", "iterate", "web"], 0),
    **dict.fromkeys(["pipeline", "operators"], 0.005),
}


def digest(trace):
    return hashlib.sha256(trace.encode()).hexdigest()[:4]


def traces_on_node(family, count):
    run = subprocess.run([NODE, PROGRAMS, family, "0", str(count)], capture_output=True, text=True, check=True)
    return run.stdout.splitlines()


@pytest.mark.parametrize("family", TOLERANCE)
def test_same_traces_as_node_26(tickloop, family):
    count = int(os.environ.get("TICKLOOP_PROGRAMS", RECORDED_COUNT)) if NODE else RECORDED_COUNT
    traces = tickloop(PROGRAMS, family, "0", str(count)).stdout.splitlines()
    if NODE:
        expected = traces_on_node(family, count)
    else:
        traces = [digest(trace) for trace in traces]
        expected = json.loads(RECORD.read_text())[family].split()

    assert len(traces) == len(expected) == count
    differing = [seed for seed in range(count) if traces[seed] != expected[seed]]
    if len(differing) > TOLERANCE[family] * count:
        first = differing[0]
        assert traces[first].split(";") == expected[first].split(";"), f"these seeds differ: {differing}"


if __name__ == "__main__":
    digests = {family: " ".join(map(digest, traces_on_node(family, RECORDED_COUNT))) for family in TOLERANCE}
    RECORD.write_text(json.dumps(digests, indent=2) + "\n")
