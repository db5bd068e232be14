"""Damaged messages and handshakes, in pieces. fuzz.mjs says what must hold."""

import json
from pathlib import Path

ROUNDS = 100


def test_damaged_input(tickloop):
    run = tickloop(Path(__file__).parent / "fuzz.mjs", 1, ROUNDS)
    assert run.returncode == 0, run.stderr
    assert min(json.loads(run.stdout).values()) > ROUNDS / 5
