"""Running the command line as a user does."""

import subprocess
import sys

COMMAND = [sys.executable, "-m", "uci_engine"]


def run(*arguments, status=0, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stderr
    return done
