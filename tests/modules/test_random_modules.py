"""Rewriting and linking give the same trace here as on the machine's Node.

For a longer run, or another Node: TICKLOOP_SEEDS=50 NODE=path/to/node python3 -m pytest -k random_graphs
A few later seeds assign to a call, as in `f() = 1`, which Node reports when it runs and the specification before.
"""

import os
import subprocess

import pytest

from random_modules import write_graphs

GRAPHS = 200


@pytest.mark.bulk
@pytest.mark.parametrize("batch", range(int(os.environ.get("TICKLOOP_SEEDS", "1"))))
def test_random_graphs(tickloop, tmp_path, batch):
    driver = write_graphs(tmp_path, range(batch * GRAPHS, (batch + 1) * GRAPHS))
    node = subprocess.run([os.environ.get("NODE", "node"), driver], capture_output=True, text=True, check=True)
    assert len(node.stdout.splitlines()) == GRAPHS
    assert tickloop("--no-cache", driver).stdout.splitlines() == node.stdout.splitlines()
