"""The C engines that Karsinta is measured against, set to one thread and no book."""

import os
import shutil
from typing import NamedTuple

import click


class Peer(NamedTuple):
    program: str  # also the name of its Debian package
    options: dict[str, str]


PEERS = {
    "Glaurung": Peer("glaurung", {"Threads": "1", "OwnBook": "false"}),
    "Toga": Peer("toga2", {"OwnBook": "false"}),
    "Ethereal": Peer("ethereal-chess", {"MoveOverhead": "10"}),  # its default of 100 ms wastes a fast clock
}


def peer_command(name: str) -> str:
    program = PEERS[name].program
    found = shutil.which(program, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"]))
    if found is None:
        raise click.ClickException(f"{name} is not installed; on Debian: apt install {program}")
    return found
