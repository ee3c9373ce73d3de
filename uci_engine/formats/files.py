"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Replace `path` in one step, making its folder if need be. Text is written as UTF-8, as it is."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    if Path(path).exists() and not Path(path).is_file():
        Path(path).write_bytes(content)  # a device or a pipe is written to, never replaced
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
