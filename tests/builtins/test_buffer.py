"""Random calls of Buffer's functions do what they do on Node 26.

To see a difference, run random-buffer-calls.cjs on both with the same seed and count.
"""

import hashlib
from pathlib import Path

import pytest

CALLS = 6000
# By seed, the start of the SHA-256 of what Node 26.10 prints.
NODE_DIGESTS = {1: "9a319d50b32b3557", 2: "cd5bd889ea3e924b"}


@pytest.mark.parametrize("seed", NODE_DIGESTS)
def test_random_calls_give_nodes_results_and_errors(tickloop, seed):
    run = tickloop(Path(__file__).with_name("random-buffer-calls.cjs"), seed, CALLS)
    assert run.returncode == 0, run.stderr
    assert hashlib.sha256(run.stdout.encode()).hexdigest().startswith(NODE_DIGESTS[seed])
