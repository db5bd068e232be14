"""Runs every script under cases/ against the expected output beside it. What they import is named `support`."""

from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
SUFFIXES = {".js", ".cjs", ".mjs", ".ts", ".cts", ".mts"}
FILES = [path for path in CASES.rglob("*") if "/support" not in path.relative_to(CASES).as_posix()]
SCRIPTS = sorted(path for path in FILES if path.suffix in SUFFIXES)
BULK = {"app/unread-beats-overflow.mjs", "virtual/spinning-for-a-day-ends.cjs", "abuse/two-million-timers.cjs"}


def as_parameter(script):
    name = str(script.relative_to(CASES))
    return pytest.param(script, id=name, marks=[pytest.mark.bulk] if name in BULK else [])


@pytest.mark.parametrize("script", [as_parameter(script) for script in SCRIPTS])
def test_case(check_case, script):
    assert script.with_suffix(".out").exists(), "the case has no expected output"
    check_case(script)


def test_all_expected_output_has_its_script():
    assert {path.with_suffix("") for path in FILES if path.suffix in {".out", ".err", ".has"}} <= {
        script.with_suffix("") for script in SCRIPTS
    }
