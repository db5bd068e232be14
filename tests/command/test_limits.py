"""--max-callback-time and --max-heap."""

import pytest


def test_time_limit_names_itself_and_the_place(tickloop, tmp_path):
    script = tmp_path / "spin.ts"
    script.write_text("console.log('before');\nsetTimeout(function spin(): void { for (;;); }, 1);\n")
    run = tickloop("--max-callback-time", "50ms", script)
    assert (run.returncode, run.stdout) == (1, "before\n")
    assert "(max-callback-time) of 50 ms" in run.stderr
    assert f"at spin ({script}:2:" in run.stderr


@pytest.mark.parametrize("size", ["16MB", "16m", "16384 KiB"])
def test_heap_limit_names_itself(tickloop, size):
    run = tickloop("--max-heap", size, "-e", "const all = []; for (;;) all.push(new Array(1000).fill(0));")
    assert run.returncode == 1
    assert "(max-heap) of 16 MB" in run.stderr


@pytest.mark.parametrize(("flag", "value"), [
    ("--max-heap", "64"), ("--max-heap", "0MB"), ("--max-heap", "1TB"), ("--max-heap", "MB"),
    ("--max-callback-time", "0ms"), ("--max-callback-time", "soon"),
])
def test_bad_limit_is_refused(tickloop, flag, value):
    run = tickloop(flag, value, "-e", "1")
    assert run.returncode == 9
    assert flag in run.stderr


@pytest.mark.parametrize("body", [
    "Promise.resolve().then(again)", "queueMicrotask(again)", "process.nextTick(again)", "for (;;) await null",
])
def test_time_limit_names_a_line_in_an_endless_run_of_jobs(tickloop, body):
    run = tickloop("--max-callback-time", "200ms", "-e", f"async function again() {{\n  {body}; }}\nagain();")
    assert run.returncode == 1
    assert "of 200 ms\n    at again ([eval]:" in run.stderr


@pytest.mark.parametrize(("flag", "limit"), [("max-callback-time", "500ms"), ("max-heap", "32MB")])
def test_limits_stop_a_decompression_that_would_make_gigabytes(tickloop, flag, limit):
    run = tickloop(f"--{flag}", limit, "-e", """
        const { gunzipSync, gzipSync } = require("node:zlib");
        const members = Buffer.concat(Array(5000).fill(gzipSync(Buffer.alloc(1e6))));
        try { gunzipSync(members); } finally { console.log("it ran on"); }
    """)
    assert (run.returncode, run.stdout) == (1, "")
    assert f"({flag})" in run.stderr
