"""Runs every script under cases/ that has expected output beside it."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
SUFFIXES = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}
SCRIPTS = sorted(path for path in CASES.rglob("*") if path.suffix in SUFFIXES and path.with_suffix(".out").exists())


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: str(script.relative_to(CASES)))
def test_case(check_case, script):
    check_case(script)
