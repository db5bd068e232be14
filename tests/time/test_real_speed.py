"""When the virtual clock runs at real speed, and what it says then."""

import re

import pytest

VIRTUAL = ("--clock", "virtual")
PRELUDE = """import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
const serve = async (...at) => {
  const server = createServer((socket) => socket.end()).listen(...at);
  await once(server, "listening");
  return server;
};
const visit = (...at) => once(connect(...at).resume(), "close").catch(() => {});
const stop = (server) => once(server.close(), "close");
"""


def test_it_names_the_cause_once_while_it_waits(spawn):
    source = """const server = require("node:net").createServer().listen(0, "127.0.0.1");
        process.stdin.on("data", () => setTimeout(() => process.exit(), 1100));"""
    process = spawn(*VIRTUAL, "--fail-on-dropped", "-e", source)
    assert re.search(r"real speed .*: server \(listening on 127.0.0.1:\d+\) at \[eval\]:1, and 1 more\.$",
                     process.stderr.readline())
    process.stdin.write("\n")
    process.stdin.flush()
    assert "real speed" not in process.stderr.read()


@pytest.mark.parametrize("flags", [["--no-warnings", *VIRTUAL], []])
def test_it_is_silent_when_asked_and_on_the_real_clock(tickloop, flags):
    source = "require('node:net').createServer().listen(0, '127.0.0.1')"
    assert tickloop(*flags, "--until", "1100ms", "-e", source).stderr == ""


@pytest.mark.parametrize(("earlier", "address"), [
    ("await visit(port, '127.0.0.1'); await stop(first);", "port, '127.0.0.1'"),
    ("await stop(first); await visit(port, '127.0.0.1');", "port, '127.0.0.1'"),
    ("await stop(first); const old = await serve('socket'); await visit('socket'); await stop(old);", "'socket'"),
])
def test_a_server_on_an_address_that_the_script_has_used_lets_time_jump(tickloop, tmp_path, earlier, address):
    source = PRELUDE + f"""const first = await serve(0, "127.0.0.1");
        const {{ port }} = first.address();
        {earlier}
        const second = await serve({address});
        await sleep(86_400_000);
        await stop(second);
        console.log("a day later");"""
    assert tickloop(*VIRTUAL, "-e", source, cwd=tmp_path).stdout == "a day later\n"


def test_a_port_that_was_only_listened_on_still_waits_for_the_outside(spawn):
    process = spawn(*VIRTUAL, "-e", PRELUDE + """const probe = await serve(0, "127.0.0.1");
        const { port } = probe.address();
        await stop(probe);
        await serve(port, "127.0.0.1");
        setTimeout(() => process.exit(), 86_400_000);""")
    assert "real speed" in process.stderr.readline()
