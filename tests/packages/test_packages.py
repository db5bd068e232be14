"""Programs on npm packages that use files, children and the network print what they print on Node 26."""

from pathlib import Path

import pytest

SCRIPTS = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in {".cjs", ".mjs", ".ts"})


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_package(check_case, script):
    check_case(script)
