"""What was written against the first release keeps working. Its hosts and cases are read from git, as they were."""

import os
import subprocess
from pathlib import Path, PurePosixPath

import pytest
from test_cases import BULK, SUFFIXES

RELEASE = "8e9e9f4a6e354949294d727be1708e15cc37703c"
ROOT = Path(__file__).parent.parent
# These take seconds each, and test_cases.py runs them as they are today.
SLOW = {*BULK, "abuse/two-million-timers.cjs"}
# As released, these depend on the moment of a collection. test_cases.py runs them, mended.
UNSTEADY = {"events/abandoned-timeouts-level-off.cjs", "util/callbacks.cjs"}
# As released, these race a real timer, so they run on the virtual clock.
RACING = {"io/several-addresses.cjs", "node/immediates-and-timers-take-turns.mjs", "process/monitor-then-listener.cjs"}
HOSTS = {"hello": "hello.out", "frames": "frames.out", "glib": "scores.out", "asio": "scores.out"}


def git(*arguments):
    return subprocess.run(["git", "-C", ROOT, *arguments], capture_output=True)


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


LISTING = git("ls-tree", "-r", "--name-only", f"{RELEASE}:tests/cases")
CASES = [name for name in LISTING.stdout.decode().splitlines()
         if PurePosixPath(name).suffix in SUFFIXES and "/support" not in name and name not in SLOW | UNSTEADY]

pytestmark = pytest.mark.bulk


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    if LISTING.returncode != 0:
        pytest.skip(f"this checkout's history lacks the released commit {RELEASE[:7]}")
    folder = tmp_path_factory.mktemp("released")
    archive = git("archive", RELEASE, "examples", "tests/cases").stdout
    subprocess.run(["tar", "--extract", "--directory", folder], input=archive, check=True)
    return folder


@pytest.fixture(scope="module")
def library_flags(binary, tmp_path_factory):
    """What a host passes to the compiler, for today's library."""
    prefix = tmp_path_factory.mktemp("today")
    output_of("cmake", "--install", Path(binary).parent, "--prefix", prefix)
    environment = {**os.environ, "PKG_CONFIG_PATH": str(next(prefix.rglob("tickloop.pc")).parent)}
    return output_of("pkg-config", "--cflags", "--libs", "tickloop", "glib-2.0", env=environment).split()


def test_the_released_cases_are_found(released):
    assert len(CASES) > 150


@pytest.mark.parametrize("name", CASES)
def test_released_case(released, check_case, name):
    flags = ["--clock", "virtual"] if name in RACING else []
    check_case(released / "tests/cases" / name, *flags)


@pytest.mark.parametrize("host", HOSTS)
def test_released_host(released, library_flags, host):
    folder = released / "examples/embed"
    output_of("g++", "-std=c++20", "-O0", f"{host}.cpp", "-o", host, *library_flags, cwd=folder)
    assert output_of(folder / host, cwd=folder) == (folder / HOSTS[host]).read_text()
