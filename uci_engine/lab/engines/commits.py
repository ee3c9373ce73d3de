"""`git:REV`: a commit of Karsinta, unpacked into the cache so that it can play."""

import io
import os
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from uci_engine.errors import InputError
from uci_engine.native.cache_files import chosen_folder

PREFIX = "git:"
_ENTRY_POINT = "uci_engine/__main__.py"


@dataclass(frozen=True)
class Commit:
    checkout: str
    sha: str

    @property
    def folder(self) -> Path:
        return chosen_folder() / "commits" / self.sha

    @property
    def is_installed(self) -> bool:
        return (self.folder / _ENTRY_POINT).is_file()

    def archive(self) -> bytes:
        return _git(self.checkout, "archive", "--format=zip", self.sha)

    def install(self, archive: bytes | None = None) -> Path:
        """Unpack the commit, once. A machine without the checkout must be given its `archive`."""
        if not self.is_installed:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self.folder.parent) as scratch:
                zipfile.ZipFile(io.BytesIO(archive or self.archive())).extractall(Path(scratch, "tree"))
                try:
                    if self.folder.exists() and not self.is_installed:  # partly deleted
                        self.folder.rename(Path(scratch, "damaged"))
                    Path(scratch, "tree").rename(self.folder)
                except OSError:
                    if not self.is_installed:  # else another process was quicker
                        raise
        return self.folder


def find_commit(revision: str, directory: str | None = None) -> Commit:
    """The commit that a revision names just now, in the checkout that holds the (working) folder."""
    place = os.path.abspath(os.path.expanduser(directory or ""))
    try:
        checkout = os.fsdecode(_git(place, "rev-parse", "--show-toplevel")).strip()
    except _GitRefuses as error:
        raise InputError(
            f"{PREFIX}REV needs a checkout of Karsinta: run the command inside one, "
            f"or add dir=CHECKOUT ({error})"
        ) from None
    try:
        found = _git(checkout, "rev-parse", "--verify", "--end-of-options", revision).decode().strip()
        sha = _git(checkout, "rev-parse", "--verify", f"{found}^{{commit}}").decode().strip()
    except _GitRefuses:
        raise InputError(f"{checkout} has no commit {revision!r}") from None
    if not _git(checkout, "ls-tree", sha, _ENTRY_POINT):
        raise InputError(f"{revision} of {checkout} is not Karsinta: it has no {_ENTRY_POINT}")
    return Commit(checkout, sha)


class _GitRefuses(InputError):
    pass


def _git(folder: str, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], input=b"", capture_output=True)
    except FileNotFoundError:
        raise InputError(f"{PREFIX}REV needs git, which is not on PATH") from None
    if done.returncode:
        raise _GitRefuses("git says " + done.stderr.decode("utf-8", "replace").strip().partition("\n")[0])
    return done.stdout
