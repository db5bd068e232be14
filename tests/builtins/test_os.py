"""node:os, `navigator` and `process` give the facts that Python finds about the same machine."""

import errno
import json
import os
import pwd
import signal
import socket

import pytest


@pytest.fixture
def evaluate(tickloop):
    def run(expression, **options):
        result = tickloop("-p", f"const os = require('node:os'); JSON.stringify({expression})", **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return run


def test_names(evaluate):
    assert evaluate("[os.type(), `${os.hostname}`, os.release(), os.version(), os.machine()]") == list(os.uname())


def test_the_user(evaluate):
    user = pwd.getpwuid(os.geteuid())
    wanted = {"uid": user.pw_uid, "gid": user.pw_gid, "username": user.pw_name, "homedir": user.pw_dir}
    assert evaluate("os.userInfo()") == {**wanted, "shell": user.pw_shell}
    assert evaluate("[process.getuid(), process.getegid()]") == [os.getuid(), os.getegid()]
    assert set(evaluate("process.getgroups()")) == {*os.getgroups(), os.getegid()}


def test_folders_follow_the_environment(evaluate):
    environment = {**os.environ, "HOME": "/somewhere", "TMPDIR": "/scratch/"}
    assert evaluate("[os.homedir(), os.tmpdir()]", env=environment) == ["/somewhere", "/scratch"]


def test_processors_and_memory(evaluate):
    assert evaluate("[os.availableParallelism(), navigator.hardwareConcurrency]") == [len(os.sched_getaffinity(0))] * 2
    assert evaluate("Object.keys(os.cpus()[0].times)") == ["user", "nice", "sys", "idle", "irq"]
    assert 0 < evaluate("os.freemem()") <= evaluate("os.totalmem()")


def test_the_loopback_interface(evaluate):
    assert evaluate("os.networkInterfaces()")[socket.if_indextoname(1)][0] == {
        "address": "127.0.0.1",
        "netmask": "255.0.0.0",
        "family": "IPv4",
        "mac": "00:00:00:00:00:00",
        "internal": True,
        "cidr": "127.0.0.1/8",
    }


def test_constants(evaluate):
    constants = evaluate("os.constants")
    assert constants["errno"]["ENOENT"] == errno.ENOENT
    assert constants["signals"]["SIGTERM"] == signal.SIGTERM


def test_priority(evaluate):
    assert evaluate("(os.setPriority(os.constants.priority.PRIORITY_LOW), os.getPriority())") == 19
    failure = evaluate("(() => { try { os.getPriority(2 ** 30); } catch (e) { return [e.name, e.code, e.info]; } })()")
    info = {"errno": -3, "code": "ESRCH", "message": "no such process", "syscall": "uv_os_getpriority"}
    assert failure == ["SystemError", "ERR_SYSTEM_ERROR", info]


def test_processor_time_counts_from_an_earlier_reading(evaluate):
    total, since = evaluate("[process.cpuUsage(), process.cpuUsage(process.cpuUsage())]")
    assert 0 <= sum(since.values()) < sum(total.values())
