"""Unmodified npm packages print what they print on Node 26, on the real clock and on the virtual one."""

from pathlib import Path

import pytest

SCRIPTS = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in {".cjs", ".mjs", ".ts"})


@pytest.mark.parametrize("clock", ["real", "virtual"])
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_library(check_case, script, clock):
    check_case(script, "--clock", clock)
