"""Random calls of path, url, querystring, readline and their kin give Node 26's results, whose digests are recorded.

To compare with Node 26 itself, which shows the calls, and for a longer run:

    NODE_26=path/to/node TICKLOOP_PROGRAMS=50000 python3 -m pytest tests/text

To record again after changing the calls: NODE_26=path/to/node python3 tests/text/test_random_calls.py
"""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest

CALLS = Path(__file__).parent / "random-calls.cjs"
RECORD = Path(__file__).parent / "node-26.digests"
RECORDED_COUNT = 1000
NODE = os.environ.get("NODE_26")
FAMILIES = "posix win32 parse resolve format files querystring decoder mime keys lines editing".split()


def digest(output):
    return hashlib.sha256(output.encode()).hexdigest()[:16]


def output_on_node(family, count):
    return subprocess.run([NODE, CALLS, family, str(count)], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("family", FAMILIES)
def test_same_results_as_node_26(tickloop, family):
    count = int(os.environ.get("TICKLOOP_PROGRAMS", RECORDED_COUNT)) if NODE else RECORDED_COUNT
    run = tickloop(CALLS, family, str(count))
    assert run.returncode == 0, run.stderr
    if NODE:
        assert run.stdout.split("\n") == output_on_node(family, count).split("\n")
    else:
        assert digest(run.stdout) == json.loads(RECORD.read_text())[family]


if __name__ == "__main__":
    digests = {family: digest(output_on_node(family, RECORDED_COUNT)) for family in FAMILIES}
    RECORD.write_text(json.dumps(digests, indent=2) + "\n")
