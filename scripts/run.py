#!/usr/bin/env python3
"""Run the engine from this checkout, installing what it needs into .venv first.

With no arguments it speaks UCI. Any arguments go to `uci-engine`, as in `python scripts/run.py --help`.
"""

import sys

import environment

if __name__ == "__main__":
    environment.prepare()
    environment.become_python("-P", "-m", "uci_engine", *sys.argv[1:])
