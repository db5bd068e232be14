"""Files on a full disk, without descriptors, on pipes that keep a read waiting, and at a sudden exit."""

import os
import resource
import signal

import pytest

CLOCKS = ["real", "virtual"]
PRELUDE = """
const fs = require("node:fs");
const { once } = require("node:events");
const { promisify } = require("node:util");
const descriptors = () => fs.readdirSync("/proc/self/fd").length;
const codeOf = (action) => Promise.try(action).then(() => "ok", (error) => `${error.code} ${error.syscall}`);
const writers = (file, data) => [
  () => fs.writeFileSync(file, data),
  () => promisify(fs.writeFile)(file, data),
  () => fs.promises.appendFile(file, data),
  () => fs.promises.writeFile(file, [data]),
  () => once(fs.createWriteStream(file).end(data), "close"),
];
"""


@pytest.fixture
def script(tmp_path):
    def write(body):
        file = tmp_path / "script.cjs"
        file.write_text(f"{PRELUDE}\nprocess.chdir(__dirname);\n(async () => {{ {body} }})();")
        return file

    return write


def limiting(limit, most):
    return lambda: resource.setrlimit(limit, (most, most))


def test_a_full_disk_fails_each_way_of_writing_and_leaks_nothing(tickloop_from_cache, script):
    run = tickloop_from_cache(script("""
        await fs.promises.readFile(__filename);
        console.log("start");
        const before = descriptors();
        for (const write of writers("/dev/full", "data")) console.log(await codeOf(write));
        console.log(descriptors() - before);
    """))
    assert run.stdout.splitlines() == ["start", *["ENOSPC write"] * 5, "0"], run.stderr


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN], ids=["default", "ignored"])
def test_a_limit_on_size_is_an_error_and_no_signal(tickloop, script, tmp_path, handler):
    def limit():
        signal.signal(signal.SIGXFSZ, handler)
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    (tmp_path / "source").write_bytes(bytes(10_000))
    run = tickloop(script("""
        for (const write of writers("file", Buffer.alloc(10_000))) console.log(await codeOf(write));
        console.log(fs.writeSync(fs.openSync("file", "w"), Buffer.alloc(10_000)));
        console.log(await codeOf(() => fs.promises.copyFile("source", "copy")), fs.existsSync("copy"));
    """), preexec_fn=limit)
    assert run.stdout.splitlines() == [*["EFBIG write"] * 5, "4096", "EFBIG copyfile false"], run.stderr


@pytest.mark.parametrize("clock", CLOCKS)
def test_running_out_of_descriptors_is_an_error_that_passes(tickloop_from_cache, script, clock):
    run = tickloop_from_cache("--clock", clock, script("""
        const users = [
          () => fs.readFileSync(__filename),
          () => fs.promises.readFile(__filename),
          () => fs.promises.readdir("."),
          () => fs.promises.opendir(".").then((dir) => dir.close()),
          () => fs.promises.copyFile(__filename, "copy"),
          () => fs.createReadStream(__filename).toArray(),
          () => fs.watch(".").close(),
          () => fs.promises.stat("."),
        ];
        const taken = [];
        while ((await codeOf(() => taken.push(fs.openSync(__filename)))) === "ok");
        for (const use of users) console.log(await codeOf(use));
        for (const fd of taken) fs.closeSync(fd);
        for (const use of users) console.log(await codeOf(use));
    """), preexec_fn=limiting(resource.RLIMIT_NOFILE, 64))
    failures = [f"EMFILE {call}" for call in "open open scandir opendir copyfile open watch".split()]
    assert run.stdout.splitlines() == [*failures, *["ok"] * 9], run.stderr


@pytest.mark.parametrize("clock", CLOCKS)
def test_a_write_that_reported_success_survives_exit(tickloop, script, tmp_path, clock):
    run = tickloop("--clock", clock, script("""
        const data = "x".repeat(300_000);
        const handle = await fs.promises.open("handle", "w");
        await Promise.all([
          handle.write(data),
          promisify(fs.writeFile)("whole", data),
          new Promise((resolve) => fs.createWriteStream("stream").write(data, resolve)),
        ]);
        fs.writeSync(1, data);
        process.on("exit", () => fs.writeFileSync("listener", data));
        process.exit(3);
    """))
    assert (run.returncode, len(run.stdout)) == (3, 300_000), run.stderr
    assert [(tmp_path / name).stat().st_size for name in ("handle", "whole", "stream", "listener")] == [300_000] * 4


@pytest.mark.parametrize("clock", CLOCKS)
def test_reads_that_wait_on_pipes_hold_up_no_other_work(spawn, script, tmp_path, clock):
    """There are more of them than the pool has threads. The hour's timer would fire at once if time jumped."""
    pipes = [tmp_path / f"pipe{number}" for number in range(6)]
    for pipe in pipes:
        os.mkfifo(pipe)
    process = spawn("--clock", clock, script("""
        const hour = setTimeout(() => console.log("an hour has passed"), 3_600_000);
        const reads = [0, 1, 2].map((number) => fs.promises.readFile(`pipe${number}`, "utf8"));
        reads.push(...[3, 4, 5].map((number) => fs.createReadStream(`pipe${number}`, "utf8").toArray()));
        await fs.promises.stat(".");
        await new Promise((resolve) => setTimeout(resolve, 30));
        console.log("waiting");
        console.log((await Promise.all(reads)).join());
        clearTimeout(hour);
    """))
    assert process.stdout.readline() == "waiting\n"
    for pipe in pipes:
        pipe.write_text(pipe.name)
    assert process.communicate(timeout=60)[0] == "pipe0,pipe1,pipe2,pipe3,pipe4,pipe5\n"


def test_explain_names_a_pipe_that_nothing_opens(tickloop, script, tmp_path):
    os.mkfifo(tmp_path / "silent")
    run = tickloop("--explain", "--until", "50ms", script('fs.readFile("silent", () => {});'))
    assert run.returncode == 0
    assert "request (reading silent)" in run.stderr
    assert 'fs.readFile("silent"' in run.stderr
