"""A virtual environment in the checkout, made on first use. This file needs only the standard library."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)


def prepare(extra: str = "") -> None:
    """Install the project, with an extra such as `test`, unless this very set-up is there already."""
    if sys.version_info < LEAST_PYTHON:
        sys.exit("Karsinta needs Python {}.{} or later.".format(*LEAST_PYTHON))
    # The checkout's path counts too: an editable install points at it.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = FOLDER / f"installed-{extra or 'engine'}"
    if PYTHON.exists() and stamp.is_file() and stamp.read_text() == wanted:
        return
    print(f"Installing into {FOLDER}. This is done once.", file=sys.stderr, flush=True)
    try:
        if not PYTHON.exists() or _step("-m", "pip", "--version"):
            _create()
        failed = _step("-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make the environment {FOLDER}: {error}")
    if failed:
        sys.exit("The installation failed; pip's reason is above.")
    for done in (stamp, FOLDER / "installed-engine"):
        done.write_text(wanted)


def become_python(*arguments: str) -> NoReturn:
    """Go on as the environment's Python, with the same streams."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))  # Windows cannot replace a process
    except KeyboardInterrupt:
        sys.exit(130)


def _create() -> None:
    if PYTHON.is_symlink() and not PYTHON.exists():
        shutil.rmtree(PYTHON.parent)  # links to a Python that is gone
    if not Path(sysconfig.get_path("stdlib"), "ensurepip", "__main__.py").exists():
        sys.exit("This Python comes without pip's installer. On Debian or Ubuntu: apt install python3-venv")
    venv.create(FOLDER, symlinks=os.name != "nt")
    if _step("-m", "ensurepip", "--default-pip"):
        sys.exit("pip could not be set up; the reason is above.")


def _step(*arguments: str) -> int:
    """Standard input and output may be a chess GUI's, so the set-up touches neither."""
    environment = os.environ | {"PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    command = [str(PYTHON), *arguments]
    return subprocess.call(command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr)
