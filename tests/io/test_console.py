"""What the console and util.debuglog write to standard error and to a terminal."""

import os
import pty


def test_mistaken_labels_are_warnings(tickloop):
    run = tickloop("-e", "console.timeEnd('a'); console.time('b'); console.time('b'); console.countReset('c')")
    assert (run.returncode, run.stdout) == (0, "")
    assert "Warning: No such label 'a' for console.timeEnd()" in run.stderr
    assert "Warning: Label 'b' already exists for console.time()" in run.stderr
    assert "Warning: Count for 'c' does not exist" in run.stderr


def test_debuglog_prints_only_the_sections_asked_for(tickloop, tmp_path):
    script = tmp_path / "debug.cjs"
    script.write_text("""
        const { debuglog } = require("node:util");
        for (const section of ["pool-reaper", "queue", "other"]) debuglog(section)("%d idle", 2);
        console.log(process.pid);
    """)
    run = tickloop(script, env={**os.environ, "NODE_DEBUG": "pool*,QUEUE"})
    pid = run.stdout.strip()
    assert run.stderr.splitlines() == [f"POOL-REAPER {pid}: 2 idle", f"QUEUE {pid}: 2 idle"]


def test_primitives_have_the_inspectors_colours_on_a_terminal(tickloop):
    values = "'text', 1, 2n, true, null, undefined, Symbol('s')"
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    with open(screen, "rb", buffering=0) as reader, open(terminal, "wb") as writer:
        tickloop("-e", f"console.log({values}); console.log({values}, {{}})", stdout=writer, env=environment)
        primitives, with_object = reader.readline().rstrip(), reader.readline().rstrip()
    assert b"\x1b[33m1\x1b[39m" in primitives
    assert primitives + b" {}" == with_object
