"""The example service as a process of its own. The manual runs it on the virtual clock."""

import http.client
import signal
import socket


def test_it_finishes_a_request_after_sigterm(spawn, root):
    with socket.create_server(("127.0.0.1", 0)) as upstream:
        upstream.settimeout(60)
        service = spawn(root / "examples/http/service.ts", f"http://127.0.0.1:{upstream.getsockname()[1]}", 0)
        port = int(service.stdout.readline().split()[-1])
        client = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        with socket.create_connection(("127.0.0.1", port), timeout=60) as idle:
            client.request("GET", "/path")
            with upstream.accept()[0] as asked:
                assert asked.recv(4096).startswith(b"GET /path ")
                service.send_signal(signal.SIGTERM)
                assert idle.recv(1) == b""
                asked.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\ndone")
                response = client.getresponse()
                assert (response.read(), response.getheader("Connection")) == (b"done", "close")
                assert service.wait(60) == 0
