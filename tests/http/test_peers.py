"""curl and wrk against the server, and the client against nginx: on loopback, plainly and over TLS."""

import grp
import os
import pwd
import random
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
NGINX = """
daemon off;
user %(user)s;
pid nginx.pid;
error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fast; uwsgi_temp_path uw; scgi_temp_path sc;
  server {
    listen 127.0.0.1:%(port)d %(ssl)s;
    ssl_protocols TLSv1.2 TLSv1.3;
    ssl_certificate %(folder)s/server.crt;
    ssl_certificate_key %(folder)s/server.key;
    ssl_client_certificate %(folder)s/root.crt;
    ssl_verify_client optional;
    root %(folder)s;
    gzip on;
    gzip_types text/plain;
    location /about { return 200 "$request_method $content_length $ssl_client_verify"; }
  }
}
"""

both_schemes = pytest.mark.parametrize("scheme", ["http", "https"])


@pytest.fixture
def origins(spawn):
    server = spawn(HERE / "serve.mjs")
    plain, secure = server.stdout.readline().split()
    yield {"http": f"http://127.0.0.1:{plain}", "https": f"https://127.0.0.1:{secure}"}
    assert server.poll() is None, server.stderr.read()


@pytest.fixture
def curl(certificates):
    def run(*arguments, **options):
        command = ["curl", "--disable", "--silent", "--show-error", "--noproxy", "*", "--cacert", "root.crt"]
        return subprocess.run([*command, *arguments], cwd=certificates, capture_output=True, timeout=60, **options)

    return run


@both_schemes
def test_curl(origins, curl, scheme):
    origin = origins[scheme]
    assert curl("--write-out", " %{num_connects} ", origin, origin).stdout == b"hello 1 hello 0 "
    assert curl("--http1.0", "--no-alpn", origin).stdout == b"hello"

    body = random.Random(1).randbytes(2_000_000)
    upload = curl("--verbose", "--upload-file", "-", f"{origin}/echo", input=body)
    assert upload.stdout == body
    assert b"100 Continue" in upload.stderr and b"Transfer-Encoding: chunked" in upload.stderr


def test_curl_with_each_version_and_a_certificate(origins, curl):
    for version in ["1.2", "1.3"]:
        only = [f"--tlsv{version}", "--tls-max", version, f"{origins['https']}/who"]
        assert curl(*only).stdout == b"nobody"
        assert curl("--cert", "client.crt", "--key", "client.key", *only).stdout == b"client"


@both_schemes
def test_wrk(origins, curl, scheme):
    """It ends by dropping its connections in the middle of their requests, which the server must outlive."""
    assert curl(origins[scheme]).stdout == b"hello"
    command = ["wrk", "--threads", "1", "--connections", "8", "--duration", "1s", "--timeout", "60s", origins[scheme]]
    report = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    assert int(re.search(r"(\d+) requests in", report)[1]) > 0
    assert "Socket errors" not in report and "Non-2xx" not in report
    assert curl(origins[scheme]).stdout == b"hello"


@both_schemes
def test_nginx(tickloop, certificates, tmp_path, scheme):
    program = shutil.which("nginx", path="/usr/sbin:/usr/local/lib/tickloop-tests")
    assert program, "run scripts/setup test"
    large = "".join(f"line {number}\n" for number in range(50_000))
    (certificates / "large.txt").write_text(large)

    # nginx inherits a socket that is listening already, so there is no race for a port and no wait for it to start.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        port = listener.getsockname()[1]
        user = f"{pwd.getpwuid(os.getuid()).pw_name} {grp.getgrgid(os.getgid()).gr_name}"
        settings = {"port": port, "ssl": "ssl" if scheme == "https" else "", "folder": certificates, "user": user}
        (tmp_path / "nginx.conf").write_text(NGINX % settings)
        nginx = subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"],
                                 env={**os.environ, "NGINX": f"{listener.fileno()};"}, pass_fds=[listener.fileno()])
    try:
        run = tickloop(HERE / "ask-nginx.mjs", f"{scheme}://127.0.0.1:{port}")
    finally:
        nginx.terminate()
        nginx.wait()
    assert run.stdout.splitlines() == [
        "whole 200 true false",
        "packed chunked true true",
        "head true 0",
        "unchanged 304",
        "range line 0",
        f"upload POST {len(large)} {'SUCCESS' if scheme == 'https' else ''}",
        "missing 404",
    ], run.stderr
