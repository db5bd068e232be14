"""Random glob patterns give Node 26's results, whose digests are recorded.

To compare with Node 26 itself, which shows the patterns, and for a longer run:

    NODE_26=path/to/node TICKLOOP_PROGRAMS=5000 python3 -m pytest tests/files/test_random_globs.py
"""

import hashlib
import os
import subprocess
from pathlib import Path

import pytest

GLOBS = Path(__file__).parent / "random-globs.cjs"
NODE = os.environ.get("NODE_26")
# How many patterns, and the start of the SHA-256 of what Node 26 prints for them.
RECORDED = {"match": (1500, "0a4f254dad3f4e76"), "search": (300, "2df3a81388ff8dc8")}


@pytest.mark.parametrize("family", RECORDED)
def test_same_results_as_node_26(tickloop, tmp_path_factory, family):
    count, digest = RECORDED[family]
    arguments = [GLOBS, family, os.environ.get("TICKLOOP_PROGRAMS", str(count)) if NODE else str(count)]
    run = tickloop(*arguments, cwd=tmp_path_factory.mktemp("ours"))
    assert run.returncode == 0, run.stderr
    if NODE:
        theirs = subprocess.check_output([NODE, *arguments], cwd=tmp_path_factory.mktemp("theirs"), text=True)
        assert run.stdout.split("\n") == theirs.split("\n")
    else:
        assert hashlib.sha256(run.stdout.encode()).hexdigest().startswith(digest)
