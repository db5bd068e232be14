"""Random programs give the same trace here as on the machine's Node.

For a longer run, or another Node: TICKLOOP_SEEDS=500 NODE=path/to/node python3 -m pytest tests/test_random_programs.py
"""

import os
import subprocess

import pytest

import random_awaits
import random_programs

PROGRAMS = 40


@pytest.mark.parametrize("seed", range(int(os.environ.get("TICKLOOP_SEEDS", "3"))))
@pytest.mark.parametrize("writer", [random_programs, random_awaits], ids=["callbacks", "awaits"])
def test_same_trace_as_node(tickloop, tmp_path, writer, seed):
    script = tmp_path / "programs.cjs"
    script.write_text(writer.write_programs(seed, PROGRAMS))
    node = subprocess.run([os.environ.get("NODE", "node"), script], capture_output=True, text=True, check=True)
    assert len(node.stdout.splitlines()) == PROGRAMS + 1
    assert tickloop(script).stdout.splitlines() == node.stdout.splitlines()
    assert tickloop("--explain", script).stdout.splitlines() == node.stdout.splitlines()
