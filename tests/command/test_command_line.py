"""The command's flags, and how it refuses bad ones."""

import json
import os
import random

import pytest


def test_version_and_help(tickloop):
    assert tickloop("--version").stdout == f"tickloop {tickloop('-p', 'process.versions.tickloop').stdout}"
    run = tickloop("--help")
    assert (run.returncode, "Usage: tickloop [options] FILE" in run.stdout) == (0, True)


def test_everything_after_the_script_is_its_own(tickloop, tmp_path):
    script = tmp_path / "arguments.cjs"
    script.write_text("console.log(JSON.stringify(process.argv.slice(1)))")
    arguments = ["--help", "-e", "", "--", "two words", "--until=x", "-", "日本"]
    assert json.loads(tickloop("--no-warnings", script, *arguments).stdout) == [str(script), *arguments]


def test_a_value_is_printed_once_at_the_end(tickloop):
    assert tickloop("-p", "require('timers/promises').setTimeout(1, 'v')").stdout == "Promise { 'v' }\n"
    assert tickloop("-p", "setImmediate(() => { console.log(1); process.exit(); }), 2").stdout == "1\n2\n"


@pytest.mark.parametrize("flags", [["-pe"], ["-p", "-e"], ["--no-cache", "--clock", "virtual", "--print", "--eval"]])
def test_print_and_eval_together(tickloop, flags):
    assert tickloop(*flags, "process.argv.slice(1)", "a", "-pe").stdout == "[ 'a', '-pe' ]\n"


def test_code_from_the_command_line_and_standard_input(tickloop):
    assert tickloop("-p", "process.argv.slice(1)", "a", "b").stdout == "[ 'a', 'b' ]\n"
    assert tickloop("-e", "setTimeout(console.log, 1, process.argv[1])", "--", "-x").stdout == "-x\n"
    assert tickloop("-", "a", input="console.log(process.argv.slice(1))").stdout == "[ '-', 'a' ]\n"


@pytest.mark.parametrize(("arguments", "complaint"), [
    ([], "no script given"),
    (["--frobnicate", "x.js"], 'unknown option "--frobnicate"'),
    (["--\x1b[2J", "x.js"], 'unknown option "--\\x1b[2J"'),
    (["-e"], "--eval"),
    (["-e", "1", "-p", "2"], "excludes"),
    (["--profile", "deno", "-e", "1"], "expected node|app"),
    (["--clock", "manual", "-e", "1"], "expected real|virtual"),
    (["--unhandled-rejections=loud", "-e", "1"], "expected throw|strict"),
    (["--until", "5", "-e", "1"], "expected a duration"),
    (["--until=-5s", "-e", "1"], "expected a duration"),
    (["--until", "99999999d", "-e", "1"], "100 years"),
    (["--epoch", "2030-01-01", "-e", "1"], "--epoch needs --clock virtual"),
    (["--clock", "virtual", "--epoch", "2030-02-30", "-e", "1"], "expected an ISO date"),
    (["--random-seed", "1.5", "-e", "1"], "expected a whole number"),
])
def test_bad_command_line_gets_one_line(tickloop, arguments, complaint):
    run = tickloop(*arguments)
    assert (run.returncode, run.stdout) == (9, "")
    assert complaint in run.stderr
    assert run.stderr.count("\n") == 1


@pytest.mark.parametrize(("mode", "status", "output", "in_stderr"), [
    ("throw", 1, "", "Error: lost"),
    ("strict", 1, "", "Error: lost"),
    ("warn", 0, "went on\n", "UnhandledPromiseRejectionWarning"),
    ("warn-with-error-code", 1, "went on\n", "UnhandledPromiseRejectionWarning"),
    ("none", 0, "went on\n", None),
])
def test_rejection_modes(tickloop, mode, status, output, in_stderr):
    script = "Promise.reject(new Error('lost')); setImmediate(console.log, 'went on')"
    run = tickloop(f"--unhandled-rejections={mode}", "-e", script)
    assert (run.returncode, run.stdout) == (status, output)
    assert in_stderr in run.stderr if in_stderr else run.stderr == ""


@pytest.mark.parametrize(("mode", "status", "warns"), [("throw", 0, False), ("strict", 1, False), ("warn", 0, True)])
def test_rejection_modes_with_a_listener(tickloop, mode, status, warns):
    script = "process.on('unhandledRejection', () => {}); Promise.reject(new Error('lost'))"
    run = tickloop(f"--unhandled-rejections={mode}", "-e", script)
    assert (run.returncode, "UnhandledPromiseRejectionWarning" in run.stderr) == (status, warns)


def test_warning_flags(tickloop):
    script = "process.on('warning', (w) => console.log(w.name)); (function arm() { setTimeout(() => {}, -1); })()"
    plain, quiet, traced = (tickloop(*flags, "-e", script) for flags in ([], ["--no-warnings"], ["--trace-warnings"]))
    assert plain.stdout == quiet.stdout == traced.stdout == "TimeoutNegativeWarning\n"
    assert "-1 is a negative number" in plain.stderr and "at arm" not in plain.stderr
    assert quiet.stderr == ""
    assert "at arm" in traced.stderr


@pytest.mark.parametrize(("value", "is_printed"), [("1", False), ("0", True), ("true", True)])
def test_nodes_variable_silences_warnings(tickloop, value, is_printed):
    run = tickloop("-e", "process.emitWarning('careful')", env={**os.environ, "NODE_NO_WARNINGS": value})
    assert ("careful" in run.stderr) == is_printed


def test_gc_is_exposed_only_on_request(tickloop):
    assert tickloop("-p", "typeof gc").stdout == "undefined\n"
    assert tickloop("--expose-gc", "-p", "typeof gc").stdout == "function\n"


@pytest.mark.parametrize(("epoch", "wanted"), [
    ("2030-07-01", "2030-07-01T00:00:00.000Z"),
    ("2030-07-01T09:30Z", "2030-07-01T09:30:00.000Z"),
    ("2030-07-01T09:30:15.25+05:30", "2030-07-01T04:00:15.250Z"),
    ("2030-07-01 09:30", "2030-07-01T00:30:00.000Z"),
    ("1903-12-17T10:35:00Z", "1903-12-17T10:35:00.000Z"),
    ("9999-12-31", "9999-12-31T00:00:00.000Z"),
])
def test_epoch_reads_as_date_does(tickloop, epoch, wanted):
    run = tickloop("--clock", "virtual", "--epoch", epoch, "-p", "new Date().toISOString()",
                   env={**os.environ, "TZ": "JST-9"})
    assert run.stdout == wanted + "\n"


def elapsed_until(tickloop, duration):
    script = "setTimeout(() => {}, 2 ** 31 - 1); process.on('exit', () => console.log(performance.now() - 1000))"
    return tickloop("--clock", "virtual", f"--until={duration}", "-e", script)


@pytest.mark.bulk
def test_random_durations_add_up(tickloop):
    units = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
    dice = random.Random(1)
    for _ in range(15):
        parts = [(dice.randrange(12) / 2, unit) for unit in dice.sample(list(units), dice.randint(1, 4))]
        run = elapsed_until(tickloop, "".join(f"{count:g}{unit}" for count, unit in parts))
        assert float(run.stdout) == sum(count * units[unit] for count, unit in parts)


def test_garbled_durations_are_read_or_refused(tickloop):
    pieces = ["1", "0", "9" * 30, "9" * 400, ".", "ms", "s", "m", "h", "d", " ", "-", "e9", "∞", "nan"]
    dice = random.Random(2)
    for _ in range(60):
        text = "".join(dice.choices(pieces, k=dice.randint(1, 4)))
        run = elapsed_until(tickloop, text)
        assert run.returncode == 0 and float(run.stdout) >= 0 or run.returncode == 9 and "--until" in run.stderr, text


def test_underscores_stand_for_dashes_in_the_names_of_options_only(tickloop):
    run = tickloop("--expose_gc", "--print=[typeof gc, 'a_b', process.argv[1]].join()", "--", "--c_d")
    assert run.stdout == "function,a_b,--c_d\n"
