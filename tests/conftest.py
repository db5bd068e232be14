"""Fixtures for the tests that run the command. TICKLOOP names a build other than build/tickloop."""

import os
import pty
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
# It only ends a hang. The longest runs take ten seconds, and several times that on a busy machine.
TIME_LIMIT_S = 300


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps the tests out of the user's own transform cache."""
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    return str(Path(os.environ.get("TICKLOOP", ROOT / "build" / "tickloop")).resolve())


@pytest.fixture
def tickloop(binary):
    """Runs the command to its end: tickloop("-e", "1", cwd=...) gives a CompletedProcess with text output."""

    def run(*arguments, **options):
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        options.setdefault("stdout", subprocess.PIPE)
        options.setdefault("stderr", subprocess.PIPE)
        options.setdefault("timeout", TIME_LIMIT_S)
        return subprocess.run([binary, *map(str, arguments)], text=True, errors="replace", **options)

    return run


@pytest.fixture
def tickloop_from_cache(tickloop):
    """For a script that counts descriptors, and may be run twice. The result is that of a run from the cache.

    The translator's thread has a descriptor, which closes once the thread has been idle for three seconds.
    """

    def run(*arguments, **options):
        tickloop(*arguments, **options)
        return tickloop(*arguments, **options)

    return run


@pytest.fixture
def spawn(binary):
    """Starts the command with pipes for all three streams, and ends it after the test if it is still running.

    It is also ended at the time limit, so that a test fails if it waits for a line that never comes.
    """
    started = []

    def kill_all():
        for process in started:
            process.kill()

    limit = threading.Timer(TIME_LIMIT_S, kill_all)
    limit.start()

    def start(*arguments, **options):
        for stream in ("stdin", "stdout", "stderr"):
            options.setdefault(stream, subprocess.PIPE)
        options.setdefault("text", True)
        started.append(subprocess.Popen([binary, *map(str, arguments)], **options))
        return started[-1]

    yield start
    limit.cancel()
    kill_all()
    for process in started:
        process.wait()


@pytest.fixture
def shown_on_terminal():
    """Calls an action with a terminal's descriptor, and gives all that was written to it. That may come in pieces."""

    def show(action):
        screen, terminal = pty.openpty()
        with open(screen, "rb", buffering=0) as reader:
            with open(terminal, "wb"):
                action(terminal)
            shown = b""
            with suppress(OSError):  # This is how a terminal's output ends.
                while piece := reader.read(4096):
                    shown += piece
        return shown.decode()

    return show


@pytest.fixture
def wait_for_end():
    """Waits for a process that is not the test's own child. One that has been killed takes a moment to go."""

    def is_running(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except (FileNotFoundError, ProcessLookupError):
            return False

    def wait(pid):
        deadline = time.monotonic() + 30
        while is_running(pid):
            assert time.monotonic() < deadline, f"process {pid} is still running"
            time.sleep(0.02)

    return wait


@pytest.fixture
def check_case(tickloop):
    """Checks a script against NAME.out, its exact stdout and then `exit N`, and against NAME.err if there is one.

    Each line of NAME.err must occur in stderr, unless it starts with `!`, when it must not.
    Where the wording is free, NAME.has holds such rules for both streams, and NAME.out only the status.
    A first line `// flags: ...` in the script goes before its name on the command line.
    """

    def check(script, *extra_flags):
        first_line = script.read_text().partition("\n")[0]
        flags = first_line.split()[2:] if first_line.startswith("// flags:") else []
        run = tickloop(*extra_flags, *flags, script)
        wanted = script.with_suffix(".out").read_text().splitlines()
        exact_lines = [] if script.with_suffix(".has").exists() else run.stdout.splitlines()
        assert [*exact_lines, f"exit {run.returncode}"] == wanted, run.stdout + run.stderr
        for suffix, text in (".err", run.stderr), (".has", run.stdout + run.stderr):
            rules = script.with_suffix(suffix)
            for rule in rules.read_text().splitlines() if rules.exists() else []:
                if rule.startswith("!"):
                    assert rule[1:] not in text
                else:
                    assert rule in text

    return check
