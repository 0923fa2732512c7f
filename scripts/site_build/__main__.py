import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])  # it is run as a folder, from anywhere
    from scripts.site_build.command import main

    sys.exit(main(sys.argv[1:]))
