"""Runs every script under cases/ that has expected output beside it."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
SUFFIXES = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}
SCRIPTS = sorted(path for path in CASES.rglob("*") if path.suffix in SUFFIXES and path.with_suffix(".out").exists())
BULK = {"app/unread-beats-overflow.mjs", "virtual/spinning-for-a-day-ends.cjs"}


def as_parameter(script):
    name = str(script.relative_to(CASES))
    return pytest.param(script, id=name, marks=[pytest.mark.bulk] if name in BULK else [])


@pytest.mark.parametrize("script", [as_parameter(script) for script in SCRIPTS])
def test_case(check_case, script):
    check_case(script)
