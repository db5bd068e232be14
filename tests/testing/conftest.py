"""A folder of test files, and what a TAP report says of them."""

import re
import textwrap
import time

import pytest

IMPORTS = 'import { test, describe, before, after, beforeEach, afterEach } from "node:test"; '


class Project:
    def __init__(self, folder, tickloop):
        self.folder = folder
        self.tickloop = tickloop

    def write(self, name, source, imports=IMPORTS):
        """The first line of `source` is line 1."""
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(imports + textwrap.dedent(source).lstrip("\n"))
        return file

    def run(self, *arguments, **options):
        return self.tickloop("--test", *arguments, cwd=self.folder, **options)

    def tap(self, *arguments):
        run = self.run("--test-reporter=tap", *arguments)
        run.results = [f"{word} {name}" for word, name in re.findall(r"^ *(ok|not ok) \d+ - (.*)", run.stdout, re.M)]
        run.counts = {name: int(count) for name, count in re.findall(r"^# (\w+) (\d+)$", run.stdout, re.M)}
        return run

    def wait_for(self, name):
        """The text of a file that a test writes, once it has."""
        file = self.folder / name
        deadline = time.monotonic() + 50
        while not (file.exists() and file.read_text()):
            assert time.monotonic() < deadline, f"{name} was never written"
            time.sleep(0.02)
        return file.read_text()


@pytest.fixture
def project(tmp_path, tickloop):
    return Project(tmp_path, tickloop)
