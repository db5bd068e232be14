"""Real clients log in to a real Redis and a real PostgreSQL, which run on loopback for the length of a test."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

CLIENTS = Path(__file__).parent / "databases"
PASSWORD = "correct hörse"
PATIENCE_S = 60
ADVICE = "is not installed: run scripts/setup test"


@pytest.fixture
def port():
    """While this socket is bound the system gives its port to no other, but a server that asks for it may listen."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@contextmanager
def serving(command, log, ready, **options):
    """Runs a server until the block ends. The block begins once its log says `ready`."""
    with log.open("w") as output:
        server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
    try:
        deadline = time.monotonic() + PATIENCE_S
        while ready not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield
    finally:
        server.send_signal(signal.SIGINT)  # Neither waits for its clients after this one.
        try:
            server.wait(PATIENCE_S)
        finally:
            server.kill()


@pytest.fixture
def redis_port(tmp_path, port):
    # Debian's redis-server is a link to this program, which goes by the name that it is given. The package with the
    # link would also start a service.
    program = shutil.which("redis-server") or shutil.which("redis-check-rdb")
    assert program, f"Redis {ADVICE}"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--requirepass", PASSWORD, "--save", ""]
    with serving(command, tmp_path / "log", "Ready to accept connections", executable=program, cwd=tmp_path):
        yield port


@pytest.fixture
def postgres_port(port):
    found = [path for prefix in ("/usr/local", "/usr") for path in Path(prefix).glob("lib/postgresql/*/bin/initdb")]
    assert found, f"PostgreSQL {ADVICE}"
    # It refuses to run as root, and no other user can enter pytest's folders.
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        folder = Path(name)
        options = {"cwd": folder, "env": {"LC_ALL": "C"}}
        if user:
            os.chown(folder, user.pw_uid, user.pw_gid)
            options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        (folder / "password").chmod(0o644)
        create = [found[0], "data", "--auth=scram-sha-256", "--username=tester", "--pwfile=password", "--encoding=UTF8"]
        created = subprocess.run([*create, "--no-sync"], capture_output=True, text=True, **options)
        assert created.returncode == 0, created.stderr
        command = [found[0].with_name("postgres"), "-D", "data", "-F", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        with serving(command, folder / "log", "ready to accept connections", **options):
            yield port


def check_client(tickloop, name, port):
    run = tickloop(CLIENTS / f"{name}.mjs", port, PASSWORD)
    assert (run.stdout, run.returncode) == ((CLIENTS / f"{name}.out").read_text(), 0), run.stderr


def test_ioredis_logs_in_with_a_password(tickloop, redis_port):
    check_client(tickloop, "redis", redis_port)


def test_pg_logs_in_with_scram(tickloop, postgres_port):
    check_client(tickloop, "postgres", postgres_port)
