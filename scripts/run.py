"""Runs Farmster from a checkout with nothing but Python: `run.py test`, `run.py site`, or any farmster command.

It makes `.venv` and installs into it the first time, and again whenever `pyproject.toml` changes.
"""

import os
import signal
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras.strip('[]')}"
    wanted = sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv, which takes a minute the first time...", file=sys.stderr, flush=True)
    has_pip = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV], stdout=sys.stderr):
        sys.exit("Could not make .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The newest OpenCV has no wheel for macOS 14 and older, where pip would rather compile it than take an older one.
    pip += ["--prefer-binary", "--only-binary", "opencv-python-headless,numpy", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("Could not install the dependencies. Check the internet connection, and run this again.")
    stamp.write_text(wanted)


def run(command: "list[str | Path]", cwd: "Path | None" = None) -> int:
    """Ctrl+C reaches the command too, which may go on to save. subprocess would kill it a moment later."""
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # which ends the command too
    status = subprocess.call(command, cwd=cwd)
    return 128 - status if status < 0 else status


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything has checked the version)
        sys.exit("Farmster needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        # Four even on two cores, since browser tests mostly wait. By file, so that each slow fixture is made once.
        return run([PYTHON, "-m", "pytest", "-n", "4", "--dist", "loadfile", *arguments[1:]], cwd=ROOT)
    install("")
    if arguments[:1] == ["site"]:
        return run([PYTHON, ROOT / "scripts" / "site_build", *arguments[1:]])
    return run([PYTHON, "-P", "-m", "farmster", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
