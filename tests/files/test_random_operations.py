"""Random file operations, in each of their forms, give Node 26's results, whose digests are recorded.

To compare with Node 26 itself, which shows the operations, and for a longer run:

    NODE_26=path/to/node TICKLOOP_PROGRAMS=1000 python3 -m pytest tests/files/test_random_operations.py

To record again after changing the operations: NODE_26=path/to/node python3 tests/files/test_random_operations.py
"""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest

OPERATIONS = Path(__file__).parent / "random-operations.cjs"
RECORD = Path(__file__).parent / "node-26.digests"
RECORDED_COUNT = 40
NODE = os.environ.get("NODE_26")
FORMS = ["sync", "callback", "promise"]


def digest(output):
    return hashlib.sha256(output.encode()).hexdigest()[:16]


def output_on_node(form, count):
    return subprocess.run([NODE, OPERATIONS, form, str(count)], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("form", FORMS)
def test_same_results_as_node_26(tickloop, form):
    count = int(os.environ.get("TICKLOOP_PROGRAMS", RECORDED_COUNT)) if NODE else RECORDED_COUNT
    run = tickloop(OPERATIONS, form, str(count))
    assert run.returncode == 0, run.stderr
    if NODE:
        assert run.stdout.split("\n") == output_on_node(form, count).split("\n")
    else:
        assert digest(run.stdout) == json.loads(RECORD.read_text())[form]


if __name__ == "__main__":
    digests = {form: digest(output_on_node(form, RECORDED_COUNT)) for form in FORMS}
    RECORD.write_text(json.dumps(digests, indent=2) + "\n")
