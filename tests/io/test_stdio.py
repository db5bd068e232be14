"""The three standard streams on pipes, files and terminals, and signals from outside."""

import fcntl
import os
import pty
import resource
import signal
import struct
import subprocess
import termios
import time

import pytest

COPY = "process.stdin.pipe(process.stdout)"


@pytest.fixture
def terminal():
    """The end that a person uses, and the end that a program uses."""
    ends = pty.openpty()
    yield ends
    for end in ends:
        os.close(end)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_input_is_copied_whole_from_a_pipe_and_from_a_file(tickloop, tmp_path):
    text = "".join(f"línea {number}\n" for number in range(100_000))
    (tmp_path / "input").write_text(text)
    assert tickloop("-e", COPY, input=text).stdout == text
    with open(tmp_path / "input") as file:
        assert tickloop("-e", COPY, stdin=file).stdout == text


@pytest.mark.parametrize("script", [
    "process.stdin",
    "process.stdin.resume().unref()",
    "process.stdin.resume(); setTimeout(() => process.stdin.pause(), 5)",
    "process.stdin.resume(); setTimeout(() => process.stdin.destroy(), 5)",
])
def test_open_input_that_is_not_being_read_does_not_hold_the_loop(spawn, script):
    assert spawn("-e", script).wait(20) == 0


def test_input_holds_the_loop_while_it_is_read_and_loses_nothing_in_a_pause(spawn):
    process = spawn("-e", """
        const { stdin } = process;
        stdin.setEncoding("utf8").on("data", (text) => {
          console.log(text, process.getActiveResourcesInfo());
          stdin.pause();
          setTimeout(() => stdin.resume(), 20);
        });""")
    for word in ["one", "two"]:
        process.stdin.write(word)
        process.stdin.flush()
        assert process.stdout.readline() == f"{word} [ 'PipeWrap' ]\n"
    assert process.communicate(timeout=20) == ("", "")


def test_a_pipe_is_left_blocking_for_the_next_program(spawn):
    reader, writer = os.pipe()
    process = spawn("-e", "process.stdin.resume(); console.log('reading')", stdin=reader)
    assert process.stdout.readline() == "reading\n"
    assert os.get_blocking(reader)
    os.close(reader)
    os.close(writer)


def test_a_terminal_gives_lines_then_keys_and_gets_its_mode_back(spawn, terminal):
    person, program = terminal
    mode = termios.tcgetattr(program)
    process = spawn("-e", """
        const { stdin } = process;
        stdin.on("data", (data) => {
          const before = stdin.isRaw;
          stdin.setRawMode(true);
          console.log(JSON.stringify(`${data}`), stdin.isTTY, before, process.getActiveResourcesInfo());
          if (before) process.exit();
        });""", stdin=program)
    os.write(person, b"a line\n")
    assert process.stdout.readline() == "\"a line\\n\" true false [ 'TTYWrap' ]\n"
    os.write(person, b"k")
    assert process.communicate(timeout=20) == ("\"k\" true true [ 'TTYWrap' ]\n", "")
    assert termios.tcgetattr(program) == mode


@pytest.mark.parametrize(("flags", "listener"), [
    ([], ""),
    (["--explain"], ""),
    ([], "process.once('SIGTERM', () => process.kill(process.pid))"),
], ids=["plain", "explained", "sent again"])
def test_a_signal_that_ends_the_process_takes_the_terminal_out_of_raw_mode(spawn, terminal, flags, listener):
    _, program = terminal
    mode = termios.tcgetattr(program)
    process = spawn(*flags, "-e", f"{listener}; process.stdin.setRawMode(true).resume(); console.log()", stdin=program)
    process.stdout.readline()
    assert termios.tcgetattr(program) != mode
    process.terminate()
    assert process.wait(timeout=20) == -signal.SIGTERM
    assert termios.tcgetattr(program) == mode
    assert ("holding the loop" in process.stderr.read()) == bool(flags)


def test_output_to_a_terminal_knows_its_size_and_moves_the_cursor(tickloop, terminal):
    person, program = terminal
    fcntl.ioctl(program, termios.TIOCSWINSZ, struct.pack("HHHH", 30, 100, 0, 0))
    script = """
        const { stdout } = process;
        stdout.clearLine(0); stdout.cursorTo(0); stdout.moveCursor(2, -1);
        console.error(stdout.isTTY, stdout.columns, stdout.rows, stdout.hasColors(256, { TERM: "xterm" }));"""
    assert tickloop("-e", script, stdout=program).stderr == "true 100 30 false\n"
    with open(person, "rb", closefd=False) as screen:
        assert screen.read(16) == b"\x1b[2K\x1b[1G\x1b[2C\x1b[1A"


def test_a_slow_reader_gets_fifty_megabytes_written_just_before_exit(spawn):
    process = spawn("-e", """
        const line = "x".repeat(999_999);
        for (let count = 0; count < 25; count++) { console.log(line); process.stdout.write(`${line}\\n`); }
        process.exit(3);""", text=False, preexec_fn=lambda: os.set_blocking(1, False))
    time.sleep(0.3)
    assert process.stdout.read() == (b"x" * 999_999 + b"\n") * 50
    assert process.wait(20) == 3


def test_the_two_streams_and_the_console_keep_their_order(tickloop):
    script = "console.log(1); process.stderr.write('2\\n'); process.stdout.write('3\\n'); console.error(4)"
    assert tickloop("-e", script, stderr=subprocess.STDOUT).stdout == "1\n2\n3\n4\n"


@pytest.fixture(params=["write EPIPE", "ENOSPC: no space left on device, write"])
def failing_output(request, closed_pipe):
    with open("/dev/full", "w") as full:
        yield (closed_pipe if "EPIPE" in request.param else full), request.param


@pytest.mark.parametrize(("script", "status"), [
    ("process.stdout.write('x')", 1),
    ("console.log(1); console.log(2)", 0),
    ("process.stdout.write('x', () => {})", 1),
    ("process.stdout.cork; console.log(1); console.log(2)", 0),
    ("process.stdout; console.log(1); console.log(2)", 0),
    ("setInterval(console.log, 1, 'for ever')", 1),
    ("for (let line = 0; line < 1000; line++) console.log(line)", 0),
])
def test_failing_output_ends_the_script_when_it_would_in_node(tickloop, failing_output, script, status):
    output, message = failing_output
    run = tickloop("-e", script, stdout=output)
    assert (run.returncode, message in run.stderr) == (status, status == 1)


@pytest.mark.bulk
@pytest.mark.parametrize(("script", "status"), [
    ("for (;;) console.log(1)", 1),
    ("for (;;) process.stdout.write('x')", 1),
    ("process.stdout.on('error', () => process.exit(7)); for (;;) console.log(1)", 7),
])
def test_failing_output_ends_a_loop_that_never_yields(tickloop, closed_pipe, script, status):
    run = tickloop("-e", script, stdout=closed_pipe)
    assert (run.returncode, "write EPIPE" in run.stderr) == (status, status == 1)


def test_failing_output_reaches_the_callback_and_the_listener_each_time(tickloop, failing_output):
    output, message = failing_output
    run = tickloop("-e", """
        process.stdout.on("error", (error) => console.error(error.message, error.syscall));
        process.stdout.write("x", (error) => console.error(error.errno < 0));
        setImmediate(console.log, "again");""", stdout=output)
    assert (run.returncode, run.stderr) == (0, f"true\n{message} write\n{message} write\n")


def test_streams_that_are_closed_at_the_start_act_as_dev_null(tickloop):
    script = "console.log('lost'); process.stdin.resume().on('end', () => setTimeout(process.exit, 1, 5))"
    assert tickloop("-e", script, preexec_fn=lambda: os.closerange(0, 3)).returncode == 5


@pytest.mark.parametrize("clock", ["real", "virtual"])
def test_the_deadline_example_waits_for_slow_input_and_no_longer(spawn, root, clock):
    process = spawn("--clock", clock, root / "examples/io/input-deadline.ts", 60_000)
    time.sleep(0.2)
    assert process.communicate("slow", timeout=20) == ("read 4 bytes\n", "")


def test_the_deadline_example_gives_up(spawn, root):
    process = spawn(root / "examples/io/input-deadline.ts", 50)
    assert (process.stdout.read(), process.wait(20)) == ("gave up after 50 ms and 0 bytes\n", 1)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1, signal.SIGHUP])
def test_a_signal_goes_to_its_listener_and_then_ends_the_process(spawn, number):
    process = spawn("-e", f"""
        process.once("{number.name}", console.log);
        setTimeout(() => {{}}, 60_000);
        console.log("ready");""", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    assert process.stdout.readline() == "ready\n"
    process.send_signal(number)
    assert process.stdout.readline() == f"{number.name} {number.value}\n"
    process.send_signal(number)
    assert process.wait(20) == -number


@pytest.mark.parametrize("writer", [
    "(function more() { while (process.stdout.write('x'.repeat(999))); process.stdout.once('drain', more); })()",
    "new (require('stream').Readable)({ read() { this.push('x'.repeat(999)); } }).pipe(process.stdout)",
])
def test_an_endless_writer_that_heeds_back_pressure_lets_timers_run(spawn, writer):
    process = spawn("-e", f"setImmediate(() => setImmediate(() => process.exit(5))); {writer}")
    assert 2 * 65_536 < len(process.stdout.read(1_000_000)) < 1_000_000
    assert process.wait(20) == 5


def test_a_background_job_can_be_interrupted_and_nohup_still_works(spawn):
    def ignore():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    process = spawn("-e", "setTimeout(() => {}, 60_000); console.log('ready')", preexec_fn=ignore)
    assert process.stdout.readline() == "ready\n"
    process.send_signal(signal.SIGHUP)
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == -signal.SIGINT


def test_a_file_at_its_size_limit_is_an_error(tickloop, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    script = "process.stdout.on('error', (error) => console.error(error.code)).write('x'.repeat(2000))"
    with open(tmp_path / "output", "w") as output:
        run = tickloop("-e", script, stdout=output, preexec_fn=limit_file_size)
    assert (run.returncode, run.stderr) == (0, "EFBIG\n")


def test_a_broken_pipe_is_still_an_error_after_a_listener_for_sigpipe_has_gone(tickloop, closed_pipe):
    script = "process.on('SIGPIPE', Date).off('SIGPIPE', Date).stdout.write('x')"
    assert tickloop("-e", script, stdout=closed_pipe).returncode == 1
