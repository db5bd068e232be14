"""The tests that packages ship pass unmodified. suites.txt has each file, and how many of its tests pass on Node 26."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

HERE = Path(__file__).parent
# It loads fastify for each file, which is too much to do three times over.
BULK = {"@fastify/rate-limit"}


def suites():
    counts = defaultdict(dict)
    for line in (HERE / "suites.txt").read_text().splitlines():
        package, file, count = re.fullmatch(r"(.*?)/(test/\S+) (\d+)", line).groups()
        counts[package][file] = int(count)
    return [pytest.param(package, files, id=package, marks=[pytest.mark.bulk] if package in BULK else [])
            for package, files in counts.items()]


@pytest.mark.parametrize(("package", "files"), suites())
def test_suite(tickloop, package, files):
    # The virtual clock makes their short waits exact, however busy the machine is.
    run = tickloop("--test", "--test-reporter=tap", "--clock=virtual", *files, cwd=HERE / "node_modules" / package)
    assert run.returncode == 0, run.stdout
    assert f"\n# pass {sum(files.values())}\n" in run.stdout
