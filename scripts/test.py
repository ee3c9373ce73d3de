#!/usr/bin/env python3
"""Run the tests, installing what they need into .venv first. Any arguments go to pytest."""

import os
import subprocess
import sys

import environment

if __name__ == "__main__":
    environment.prepare("test")
    os.chdir(environment.ROOT)
    # Compile first, so that no test's patience is spent on it.
    if subprocess.call([environment.PYTHON, "-m", "uci_engine", "warmup"]):
        sys.exit(1)
    workers = min(os.cpu_count() or 1, 4)
    environment.become_python("-m", "pytest", f"--numprocesses={workers}", *sys.argv[1:])
