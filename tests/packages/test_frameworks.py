"""mocha, tape and uvu run as plain scripts."""

import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
COMMANDS = {
    "mocha": (["node_modules/mocha/bin/mocha.js", "frameworks/mocha.cjs"], ["3 passing", "1 failing"]),
    "tape": (["frameworks/tape.cjs"], ["# pass  1", "# fail  1"]),
    "uvu": (["frameworks/uvu.mjs"], ["(2 / 3)", '"fails"']),
}


@pytest.mark.parametrize(("clock", "wait"), [("real", "5"), ("virtual", "3600000")])
@pytest.mark.parametrize("name", COMMANDS)
def test_it_reports_a_failure(tickloop, name, clock, wait):
    arguments, texts = COMMANDS[name]
    run = tickloop("--clock", clock, *arguments, cwd=HERE, env={**os.environ, "WAIT": wait, "NO_COLOR": "1"})
    assert run.returncode == 1, run.stderr
    assert [text for text in texts if text not in run.stdout] == [], run.stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_explain_says_what_keeps_it_from_ending(tickloop, name):
    run = tickloop("--clock", "virtual", "--until", "1m", "--explain", *COMMANDS[name][0], cwd=HERE,
                   env={**os.environ, "WAIT": "5", "LEAK": "1"})
    assert "interval" in run.stderr and f"frameworks/{name}" in run.stderr and "may leak" in run.stderr, run.stderr
