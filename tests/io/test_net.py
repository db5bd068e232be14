"""Sockets against a real peer, which is this test, on loopback."""

import json
import os
import resource
import signal
import socket
import struct
import subprocess
import threading
import time

import pytest

SERVE = """
const net = require("node:net");
function serve(...args) {
  const server = net.createServer(...args).listen(0, "127.0.0.1", () => console.log(server.address().port));
  return server;
}
"""


@pytest.fixture
def serve(spawn):
    """Starts a script that calls serve(), and gives the process and its port."""

    def start(source, *flags, **options):
        process = spawn(*flags, "-e", SERVE + source, **options)
        return process, int(process.stdout.readline())

    return start


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        yield server


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=20)


def read_to_end(connection):
    with connection.makefile("rb") as stream:
        return stream.read()


def ending(process):
    output, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (0, "")
    return output.splitlines()


def test_echo_returns_every_byte_after_the_client_has_finished_writing(serve):
    process, port = serve("const server = serve({ allowHalfOpen: true }, (s) => { s.pipe(s); server.close(); });")
    sent = os.urandom(8_000_000)
    with connect(port) as client:
        writer = threading.Thread(target=lambda: (client.sendall(sent), client.shutdown(socket.SHUT_WR)))
        writer.start()
        assert read_to_end(client) == sent
        writer.join()
    assert ending(process) == []


@pytest.mark.parametrize(("action", "syscall"), [("", "read"), ("s.write(Buffer.alloc(3e7));", "write")])
def test_a_reset_is_an_error_on_that_socket_only(serve, action, syscall):
    process, port = serve(f"""
        const server = serve({{ pauseOnConnect: {json.dumps(syscall == "write")} }}, (s) => {{
          s.on("error", (error) => console.log(error.code, error.syscall));
          s.on("close", (hadError) => server.close(() => console.log(hadError)));
          {action}
          console.log("accepted");
        }});""")
    with connect(port) as client:
        assert process.stdout.readline() == "accepted\n"
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert ending(process) == [f"ECONNRESET {syscall}", "true"]


def test_a_peer_that_never_reads_stops_the_writer_and_times_out(serve):
    process, port = serve("""
        const server = serve((s) => {
          const block = Buffer.alloc(65536);
          const fill = () => { while (s.write(block)); };
          s.on("drain", fill).setTimeout(100, () => {
            console.log(s.writableLength, s.bytesWritten < 1e8);
            s.destroy();
            server.close();
          });
          fill();
        });""")
    with connect(port):
        assert ending(process) == ["65536 true"]


def limit_descriptors(count):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))


def test_a_server_out_of_descriptors_turns_clients_away_and_recovers(serve):
    process, port = serve(
        """serve((s) => s.on("close", () => setImmediate(console.log, "closed")).resume().write("!"));""",
        preexec_fn=limit_descriptors(64),
    )
    clients = [connect(port) for _ in range(80)]
    greetings = [client.recv(1) for client in clients]
    assert set(greetings) == {b"!", b""}
    for client in clients:
        client.close()
    for _ in range(greetings.count(b"!")):
        assert process.stdout.readline() == "closed\n"
    with connect(port) as client:
        assert client.recv(1) == b"!"


def test_connecting_and_listening_out_of_descriptors_are_errors(tickloop, listener):
    script = f"""
        const net = require("node:net");
        const report = (error) => console.log(error.code, error.syscall);
        function connectAnother() {{
          net.connect({listener.getsockname()[1]}, "127.0.0.1", connectAnother).unref().on("error", (error) => {{
            report(error);
            net.createServer().listen(0, "127.0.0.1").on("error", report);
          }});
        }}
        connectAnother();"""
    run = tickloop("-e", script, preexec_fn=limit_descriptors(64))
    assert (run.stdout, run.returncode) == ("EMFILE connect\nEMFILE listen\n", 0)


def test_five_thousand_idle_connections_leave_nothing_behind(serve):
    count = 5000
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    process, port = serve(f"""
        const sockets = [];
        let closed = 0;
        function report() {{
          gc();
          console.log(JSON.stringify([process.memoryUsage().heapUsed, process.getActiveResourcesInfo()]));
        }}
        serve((s) => {{
          s.on("close", () => ++closed % {count} === 0 && setImmediate(report)).write("!");
          if (sockets.push(s) < {count}) return;
          for (const each of sockets.splice(0)) each.setTimeout(20, () => each.destroy());
        }});""", "--expose-gc")

    def one_round():
        clients = []
        for _ in range(count // 100):
            batch = [connect(port) for _ in range(100)]
            assert [client.recv(1) for client in batch] == [b"!"] * 100
            clients += batch
        for client in clients:
            with client:
                assert client.recv(1) == b""
        heap, resources = json.loads(process.stdout.readline())
        assert resources == ["TCPServerWrap"]
        return heap, len(os.listdir(f"/proc/{process.pid}/fd"))

    descriptors_before = len(os.listdir(f"/proc/{process.pid}/fd"))
    (first_heap, first_descriptors), (second_heap, second_descriptors) = one_round(), one_round()
    assert descriptors_before == first_descriptors == second_descriptors
    # A socket that stayed would take more than a kilobyte.
    assert second_heap - first_heap < count * 200


def test_a_flooded_socket_is_read_a_little_in_each_turn_so_timers_run(serve):
    process, port = serve("""
        const server = serve((s) => {
          let inTurn = 0, most = 0, beats = 0;
          s.on("data", (data) => {
            if (inTurn === 0) setImmediate(() => { inTurn = 0; });
            most = Math.max(most, inTurn += data.length);
          });
          setInterval(() => {
            if (++beats < 50 || s.bytesRead < 2e7) return;
            console.log(most <= 2 * 65536);
            process.exit();
          }, 1);
        });""")
    with connect(port) as client, pytest.raises(ConnectionError):
        while True:
            client.sendall(bytes(1 << 20))
    assert ending(process) == ["true"]


def test_virtual_time_does_not_give_up_on_an_outside_client_or_its_answer(serve):
    process, port = serve("""
        const giveUp = setTimeout(() => process.exit(1), 60_000);
        const server = serve((s) => {
          server.close();
          s.setTimeout(60_000, () => process.exit(2)).on("data", (data) => console.log(`${data}`));
          s.on("close", () => {
            clearTimeout(giveUp);
            setTimeout(console.log, 86_400_000, "a day later");
          });
        });""", "--clock", "virtual")
    time.sleep(0.1)
    with connect(port) as client:
        time.sleep(0.1)
        client.sendall(b"slow")
    assert ending(process) == ["slow", "a day later"]


def test_virtual_time_still_times_out_on_a_silent_outside_server(tickloop, listener):
    script = f"""
        const socket = require("node:net").connect({listener.getsockname()[1]}, "127.0.0.1");
        socket.setTimeout(200, () => socket.destroy(console.log("timed out")));"""
    began = time.monotonic()
    assert tickloop("--clock", "virtual", "-e", script).stdout == "timed out\n"
    assert time.monotonic() - began >= 0.2


def test_the_explain_report_has_handles_with_their_sites(tickloop, tmp_path):
    script = tmp_path / "handles.cjs"
    script.write_text("""const net = require("node:net");
        const server = net.createServer(() => setImmediate(show)).listen(0, "127.0.0.1", () => {
          net.connect(server.address().port, "127.0.0.1");
        });
        process.stdin.resume();
        function show() {
          for (const { kind, site } of require("tickloop:diagnostics").pending()) {
            if (kind !== "immediate") console.log(kind, site.line);
          }
          process.exit();
        }""")
    reader, writer = os.pipe()
    run = tickloop("--explain", script, stdin=reader)
    os.close(reader)
    os.close(writer)
    wanted = ["server 2", "stdin 5", "socket 3", "socket 2"]
    assert run.stdout.splitlines() == wanted, run.stderr


@pytest.fixture
def line_server(spawn, root):
    def start(idle_ms, heartbeat_ms):
        process = spawn(root / "examples/io/line-server.ts", 0, idle_ms, heartbeat_ms)
        listening = next(line for line in process.stdout if line.startswith("listening"))
        return process, int(listening.split()[-1])

    return start


def test_the_line_server_hangs_up_on_an_idle_client(line_server):
    _, port = line_server(idle_ms=100, heartbeat_ms=60_000)
    with connect(port) as client:
        assert read_to_end(client) == b"bye: idle\n"


def test_the_line_server_answers_beats_and_shuts_down(line_server):
    process, port = line_server(idle_ms=60_000, heartbeat_ms=20)
    with connect(port) as client, client.makefile("rb") as answers:
        client.sendall("one\ndéj".encode())
        assert answers.readline() == b"ONE\n"
        client.sendall("à\n".encode())
        assert answers.readline() == "DÉJÀ\n".encode()
        assert "heartbeat: 1 connected\n" in process.stdout
        process.send_signal(signal.SIGTERM)
        assert answers.read() == b"bye: shutting down\n"
    assert "closed\n" in process.stdout
    assert process.wait(20) == 0


def test_the_pool_reuses_connections_and_does_not_delay_the_exit(line_server, tickloop, root):
    _, port = line_server(idle_ms=60_000, heartbeat_ms=60_000)
    run = tickloop(root / "examples/io/client-pool.ts", port, timeout=20, stderr=subprocess.STDOUT)
    assert run.stdout == "[ 'ONE', 'TWO' ]\nTHREE\n2 connections opened, 2 still in the pool\n"


def test_the_command_may_use_descriptors_up_to_the_hard_limit(tickloop):
    script = "Array.from({ length: 100 }, () => require('fs').openSync('/dev/null')).length"
    run = tickloop("-p", script, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 256)))
    assert run.stdout == "100\n", run.stderr
