import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def serving(data, *flags):
    """A real `farmster serve` on a free port. Gives its URL, and ends with a kill."""
    command = [sys.executable, "-m", "farmster", "serve", "--port", "0", "--data", str(data), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()
