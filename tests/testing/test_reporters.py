"""The four reports, in which users' text stays text."""

import os
import pty
import re
import subprocess
from xml.etree import ElementTree

import pytest

HOSTILE = r"""
    import assert from "node:assert/strict";
    const text = "a # SKIP \x1b[2J <b> & \" ' ]]> --> \0\uffff\ud800\nok 7 - forged\n...\n# pass 99";
    describe(text, () => {
      after(() => { throw new Error("the hook broke"); });
      test(text, (t) => { t.diagnostic(text); console.log(text, "\npass 99"); throw new Error(text); });
      test("differs", () => assert.equal(1 + 1, 3));
      test("skipped", { skip: text }, () => {});
      test.todo("unfinished", () => { throw new Error("known"); });
    });
"""


@pytest.fixture(scope="module")
def reports(tmp_path_factory, binary):
    folder = tmp_path_factory.mktemp("reports")
    (folder / "a.test.mjs").write_text('import { test, describe, after } from "node:test";' + HOSTILE)
    names = ["spec", "dot", "tap", "junit"]
    flags = [f"--test-reporter{flag}" for name in names for flag in (f"={name}", f"-destination=out/{name}")]
    run = subprocess.run([binary, "--test", *flags], cwd=folder, capture_output=True, timeout=60)
    assert (run.returncode, run.stdout, run.stderr) == (1, b"", b"")
    return {name: (folder / "out" / name).read_text() for name in names}


def test_no_report_can_steer_a_terminal(reports):
    for text in reports.values():
        assert not re.search(r"[\x00-\x08\x0b-\x1f]", text)


def test_spec_names_each_test_and_then_shows_the_failures(reports):
    listing, failures = reports["spec"].split("── Failures")
    assert all(name in listing for name in ["differs", "skipped", "unfinished"])
    assert "  + 2\n  - 3\n" in failures and '7 │ test("differs"' in failures
    assert "known" not in failures and "tickloop:" not in failures
    assert failures.splitlines()[-1].startswith("✖ 3 failed, 0 passed, 1 skipped, 1 to do")


def test_dot_has_a_mark_for_each(reports):
    assert reports["dot"].startswith("XX..X\n") and "the hook broke" in reports["dot"]


def test_tap_has_only_its_own_results_directives_and_counts(reports):
    results = re.findall(r"^ *(ok|not ok) (\d) - (?:[^#\\\n]|\\.)*(?:# (\w+).*)?$", reports["tap"], re.M)
    assert results == [("not ok", "1", ""), ("not ok", "2", ""), ("ok", "3", "SKIP"), ("not ok", "4", "TODO"),
                       ("not ok", "1", "")]
    assert re.findall(r"^# (\w+ \d+)$", reports["tap"], re.M) == [
        "tests 4", "suites 1", "pass 0", "fail 2", "cancelled 0", "skipped 1", "todo 1"]
    assert len(re.findall(r"^ *\.\.\.$", reports["tap"], re.M)) == 5


def test_junit_is_xml_that_keeps_the_text_and_a_suites_own_failure(reports):
    [suite] = ElementTree.fromstring(reports["junit"])
    assert "<b> & \" ' ]]> -->" in suite.get("name")
    assert [suite.get(name) for name in ("tests", "failures", "skipped")] == ["5", "3", "2"]
    messages = [failure.get("message") for failure in suite.iter("failure")]
    assert len(messages) == 3 and "\nok 7 - forged\n" in messages[0] and messages[2] == "the hook broke"


def test_a_failure_says_nothing_twice(project):
    project.write("a.test.mjs", """
        test("falsy", (t) => t.assert.ok(1 > 2));
        const recurse = (depth) => depth > 0 ? recurse(depth - 1) : null.member;
        test("recursive", () => recurse(5));
    """)
    report = project.run().stdout
    assert "+ actual" not in report and report.count("a.test.mjs:2:") == 1 and "a.test.mjs:3:" in report


def test_a_terminal_gets_progress_and_colours(project, spawn):
    project.write("a.test.mjs", """
        import assert from "node:assert/strict";
        import { statSync } from "node:fs";
        test("takes its time", (t) => t.waitFor(() => statSync("seen"), { timeout: 50_000 }));
        test("differs", () => assert.deepEqual([1], [2]));
    """)
    near, far = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_COLOR")}
    command = spawn("--test", cwd=project.folder, stdout=far, env={**environment, "TERM": "xterm"})
    os.close(far)
    shown = b""
    while b"1 failed" not in shown or b"1 file in" not in shown:
        shown += os.read(near, 4096)
        if "a.test.mjs › takes its time".encode() in shown:
            (project.folder / "seen").touch()
    assert command.wait(timeout=50) == 1
    os.close(near)
    assert b"0/1 files" in shown and b"\x1b[31m+   1" in shown and b"\x1b[32m-   2" in shown
