"""Small projects, written out for one test. Where a test does not say otherwise, Node 26 gives the same result."""

import json
import re
import textwrap

import pytest

# Starting the translator takes far longer than translating, so this asks for all the files before any of them runs.
IMPORT_ALL = """
    const outcomes = await Promise.allSettled(%s.map((name) => import(`./${name}`)));
    console.log(JSON.stringify(outcomes.map(({ value, reason }) => reason?.stack ?? value.default)));
"""


@pytest.fixture
def write(tmp_path):
    """write({"a.js": text, "package.json": {...}}) makes the files in a temporary folder."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, dict):
                content = json.dumps(content)
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            path.write_bytes(content)

    return write_files


@pytest.fixture
def run(tickloop, write, tmp_path):
    """Writes the files and runs the first. The folder's path is taken out of the output."""

    def run_files(files, *flags):
        write(files)
        result = tickloop(*flags, tmp_path / next(iter(files)), cwd=tmp_path)
        result.stdout = result.stdout.replace(f"{tmp_path}/", "")
        result.stderr = result.stderr.replace(f"{tmp_path}/", "")
        return result

    return run_files


@pytest.fixture
def output(run):
    """The lines that a project prints, which must succeed."""

    def lines(files, *flags):
        result = run(files, *flags)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    return lines


@pytest.fixture
def failure(run):
    """The report of a project that must fail."""

    def report(files, *flags):
        result = run(files, *flags)
        assert result.returncode == 1, result.stdout + result.stderr
        return result.stderr

    return report


@pytest.fixture
def import_each(output):
    """Imports each (name, source) from a folder of its own, all in one process. The other files lie above the folders.

    Gives each one's default export or the stack of its error, with the folder taken out.
    """

    def outcomes(sources, others=None):
        files = {f"case{index}/{name}": source.encode() for index, (name, source) in enumerate(sources)}
        [line] = output({"all.mjs": IMPORT_ALL % list(files), **files, **(others or {})})
        return json.loads(re.sub(r"case\d+/", "", line))

    return outcomes
