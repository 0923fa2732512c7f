import json
import os
import shutil
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

import pytest

from farmster.app.cli.main import main


def needs(program):
    """Skips where the program is missing, except in CI, where it must be there."""
    is_missing = not shutil.which(program) and not os.environ.get("FARMSTER_NO_SKIPS")
    return pytest.mark.skipif(is_missing, reason=f"{program} is not installed")


def in_a_network_namespace():
    """Returns what to put before a command to run it in a namespace of its own, or skips the test."""
    apart = ["unshare", "--map-root-user", "--net"]
    if subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("this system lets nobody make a network namespace")
    return apart


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def farmster(*arguments):
    """Runs the command line in this process."""
    out, err = (TextIOWrapper(BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
