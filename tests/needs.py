"""What some tests need from outside the project. A user gets a skip with the reason; CI gets a failure."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(relative):
    """A file of the public test data beside the checkout, such as `data/wac.epd`."""
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        # The data is not in the repository, so a hosted runner says that it has none.
        (pytest.skip if os.environ.get("WITHOUT_TEST_DATA") else missing)(f"needs ../shared/{relative}")
    return path


def program(*names):
    """The path of the first of these programs that is installed."""
    search_path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    for name in names:
        if path := shutil.which(name, path=search_path):
            return path
    missing(f"needs {names[0]}")
