"""Runs the hosts in examples/embed, which are built beside the command."""

import subprocess
from pathlib import Path

import pytest

HAS_QT = subprocess.run(["pkg-config", "--exists", "Qt6Core"]).returncode == 0


@pytest.mark.parametrize(("host", "output"), [
    ("hello", "hello.out"), ("frames", "frames.out"), ("glib", "scores.out"), ("asio", "scores.out"),
    pytest.param("qt", "scores.out", marks=pytest.mark.skipif(not HAS_QT, reason="Qt 6 is not installed")),
])
def test_host(root, binary, host, output):
    folder = root / "examples/embed"
    program = Path(binary).parent / "examples/embed" / host
    run = subprocess.run([program], cwd=folder, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout, run.stderr) == (0, (folder / output).read_text(), "")


def test_the_first_host_has_at_most_25_lines(root):
    assert len((root / "examples/embed/hello.cpp").read_text().splitlines()) <= 25
