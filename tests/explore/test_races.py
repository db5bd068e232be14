"""NAME.racy.mjs has a timing bug that Node seldom shows, and NAME.fixed.mjs is the same program corrected."""

from pathlib import Path

import pytest
from tokens import token_in

RACES = Path(__file__).with_name("races")
NAMES = sorted(path.name.removesuffix(".racy.mjs") for path in RACES.glob("*.racy.mjs"))
KEPT_TOKENS = Path(__file__).with_name("kept-tokens.txt")
QUICK = {"comment-post", "seat-booking", "status-file", "tool-output"}


@pytest.mark.parametrize("name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.bulk)
                                  for name in NAMES])
def test_the_bug_is_found_and_the_fix_passes(tickloop, name):
    racy, fixed = RACES / f"{name}.racy.mjs", RACES / f"{name}.fixed.mjs"
    found = tickloop("--explore", 300, racy)
    assert found.returncode == 1 and found.stdout.startswith("Found a failure in run "), found.stdout
    assert "It takes no disturbance" not in found.stdout
    assert tickloop("--schedule", token_in(found.stdout), racy).returncode == 1
    assert tickloop("--schedule", token_in(found.stdout), fixed).returncode in (0, 9)
    assert tickloop("--explore", 8, fixed).returncode == 0


# People keep tokens in their tests. These were printed by the first release that had them, and must never be changed.
@pytest.mark.parametrize(("name", "token"), [line.split() for line in KEPT_TOKENS.read_text().splitlines()])
def test_a_kept_token_still_replays(tickloop, name, token):
    run = tickloop("--schedule", token, RACES / f"{name}.racy.mjs")
    assert run.returncode == 1 and "does not fit" not in run.stderr, run.stderr
