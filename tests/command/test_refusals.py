"""Where the command cannot run, it says why: an unsupported engine, a tight limit, or a script that cannot be read."""

import os
import re
import resource
import subprocess
import time

import pytest

SUPPORTED = "The supported versions are 2.50 to 2.54."


@pytest.fixture
def engine_version(tickloop):
    return tickloop("-p", "process.versions.javascriptcore").stdout.strip()


@pytest.fixture
def run_with_other_libraries(root, tickloop, tmp_path):
    def run(macro):
        shim = tmp_path / "other_libraries.so"
        source = root / "tests/fixtures/other_libraries.c"
        subprocess.run(["cc", "-shared", "-fPIC", f"-D{macro}", "-o", shim, source], check=True)
        sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        done = tickloop("-p", "1", env={**os.environ, "LD_PRELOAD": str(shim), "ASAN_OPTIONS": sanitizer})
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        return done.stderr

    return run


@pytest.fixture
def run_under(binary, tickloop):
    if "libasan" in subprocess.run(["ldd", binary], capture_output=True, text=True, check=True).stdout:
        pytest.skip("the sanitizer itself needs more than these limits allow")

    def run(kind, limit, *arguments):
        return tickloop(*arguments or ("-p", "1"), preexec_fn=lambda: resource.setrlimit(kind, (limit, limit)))

    return run


@pytest.mark.parametrize(("series", "reason"), [
    (48, "it is too old"), (56, "it is newer than this release of tickloop"),
])
def test_engine_of_another_series(run_with_other_libraries, series, reason):
    message = run_with_other_libraries(f"ENGINE_SERIES={series}")
    assert message == f"tickloop: cannot run on JavaScriptCore 2.{series}.5: {reason}. {SUPPORTED}\n"


@pytest.mark.parametrize(("macro", "reason"), [
    ("NO_OPTION", "it does not accept the option useExplicitResourceManagement"),
    ("MISSING_GLOBAL", "starting up threw ReferenceError: Can't find variable: AbsentGlobal"),
    ("LARGE_LOCK", "it lays out its lock in a way"),
    ("OTHER_NUMBERS", "it lays out numbers in a way"),
    ("OTHER_OBJECTS", "it lays out objects in a way"),
    ("OTHER_PROMISES", "it lays out promises in a way"),
])
def test_engine_that_is_not_what_its_version_says(run_with_other_libraries, engine_version, macro, reason):
    message = run_with_other_libraries(macro)
    assert message.startswith(f"tickloop: cannot run on JavaScriptCore {engine_version}: {reason}")
    assert message.endswith(f"{SUPPORTED}\n")


def test_old_libuv(run_with_other_libraries):
    assert "libuv 1.43.0. The supported versions are 1.44.2 and later." in run_with_other_libraries("OLD_LIBUV")


MEMORY_LIMITS = {"-v": resource.RLIMIT_AS, "-d": resource.RLIMIT_DATA}


@pytest.mark.parametrize(("flag", "kib", "runs_from_series"), [
    ("-v", 5_200_000, 50), ("-d", 5_200_000, 50),
    ("-v", 4_000_000, 52), ("-d", 2_000_000, 52), ("-v", 1_200_000, 52),
    ("-v", 300_000, None), ("-d", 100_000, None),
])
def test_limit_on_memory(root, run_under, engine_version, flag, kib, runs_from_series):
    run = run_under(MEMORY_LIMITS[flag], kib * 1024, "--no-cache", "--clock", "virtual", root / "examples/heartbeat.ts")
    if runs_from_series and int(engine_version.split(".")[1]) >= runs_from_series:
        assert (run.returncode, run.stderr) == (0, "")
        assert run.stdout.endswith("work done\n")
    else:
        assert run.returncode == 1
        assert re.match(rf"tickloop: not enough address space: .* \d+ MiB .*\(ulimit {flag} {kib}\)", run.stderr)


def test_every_limit_on_descriptors_is_enough_or_is_named(run_under):
    runs = {limit: run_under(resource.RLIMIT_NOFILE, limit) for limit in [4, 12, *range(17, 24), 32]}
    for run in runs.values():
        assert (run.returncode, run.stdout) == (0, "1\n") or run.returncode == 1 and "Too many open files" in run.stderr
    assert "not enough file descriptors: starting takes 16, and 9 are free (ulimit -n 12)" in runs[12].stderr
    assert runs[32].returncode == 0


def test_limit_on_the_stack(run_under):
    run = run_under(resource.RLIMIT_STACK, 128 * 1024)
    assert run.returncode == 1
    assert "not enough stack: starting takes 192 KiB, and this thread has 128 KiB" in run.stderr
    assert run_under(resource.RLIMIT_STACK, 256 * 1024).stdout == "1\n"


def test_endless_script_is_refused_at_the_limit(tickloop):
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        run = tickloop("-", stdin=endless.stdout)
    assert run.returncode == 1
    assert "64 MiB" in run.stderr and "ERR_SOURCE_TOO_LARGE" in run.stderr


def test_unreadable_script_is_not_taken_for_an_empty_one(tickloop, tmp_path):
    folder = os.open(tmp_path, os.O_RDONLY)
    run = tickloop("-", stdin=folder)
    os.close(folder)
    assert (run.returncode, run.stderr) == (1, "tickloop: cannot read standard input: Is a directory\n")


def test_script_from_a_non_blocking_pipe_is_awaited(spawn):
    reading, writing = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    process = spawn("-", stdin=reading)
    time.sleep(0.3)
    os.write(writing, b"console.log('late')")
    os.close(writing)
    os.close(reading)
    assert process.communicate(timeout=60) == ("late\n", "")
