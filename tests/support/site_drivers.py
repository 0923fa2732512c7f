"""Just enough remote control for Debian's Firefox and WebKitGTK, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import NamedTuple

_PATIENCE_S = 400


class Browser(NamedTuple):
    open: object  # takes an address
    run: object  # takes a script that ends by calling its last argument, and one argument before that


@contextmanager
def firefox(folder):
    """By Marionette, its own protocol: Debian has no geckodriver."""
    port = _free_port()
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port});\nuser_pref("network.dns.disabled", true);')
    with _running(["firefox-esr", "--headless", "--marionette", "--profile", folder], folder, port) as connection:
        stream = connection.makefile("rwb")

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def command(name, **settings):
            packet = json.dumps([0, 0, f"WebDriver:{name}", settings]).encode()
            stream.write(b"%d:%s" % (len(packet), packet))
            stream.flush()
            _, _, error, answer = receive()
            assert not error, error
            return answer.get("value")

        receive()
        command("NewSession", timeouts={"script": _PATIENCE_S * 1000})
        yield Browser(
            lambda url: command("Navigate", url=url),
            lambda script, argument: command("ExecuteAsyncScript", script=script, args=[argument]),
        )


@contextmanager
def webkit(folder):
    port = _free_port()
    with _running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], folder, port):

        def post(path, **body):
            with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_S + 10)) as connection:
                connection.request("POST", path, json.dumps(body))
                response = connection.getresponse()
                answer = json.load(response)["value"]
            assert response.status == 200, answer
            return answer

        wanted = {"alwaysMatch": {"timeouts": {"script": _PATIENCE_S * 1000}}}
        session = f"/session/{post('/session', capabilities=wanted)['sessionId']}"
        yield Browser(
            lambda url: post(f"{session}/url", url=url),
            lambda script, argument: post(f"{session}/execute/async", script=script, args=[argument]),
        )


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(command, home, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = {**os.environ, "HOME": str(home), "JSC_maxPerThreadStackUsage": "524288"}  # a worker's, on an iPhone
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            with _connected(port, process) as connection:
                yield connection
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _connected(port, process):
    deadline = time.monotonic() + _PATIENCE_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), _PATIENCE_S + 10)
        time.sleep(0.2)
    raise AssertionError(f"{process.args} did not start")
