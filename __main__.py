"""`python -m farmster`."""

from .app.cli.main import run

if __name__ == "__main__":
    raise SystemExit(run())
