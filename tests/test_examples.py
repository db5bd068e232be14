"""Runs the script examples. Those that need an outside peer are run by the tests of their own subject."""

from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
APP_EXAMPLES = sorted(EXAMPLES.glob("app/*.ts"))


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.ts")), ids=lambda script: script.name)
def test_example(check_case, script):
    check_case(script, "--clock", "virtual")


@pytest.mark.parametrize("profile", ["node", "app"])
@pytest.mark.parametrize("script", APP_EXAMPLES, ids=lambda script: script.name)
def test_app_example_runs_in_both_profiles(check_case, script, profile):
    check_case(script, "--clock", "virtual", "--profile", profile)
