"""Keeps rewritten files between runs, in the user's cache folder.

An entry holds all that it was made from, the file's bytes among it, and counts only if all of that is the same.
"""

from __future__ import annotations

import builtins
import sys
from binascii import crc32
from io import FileIO
from marshal import dumps, loads
from os.path import join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

globals()["__builtins__"] = dict(vars(builtins))

COMPILER = (sys.version, sys.flags.optimize, "no_debug_ranges" in sys._xoptions)
# A smaller file is rewritten about as soon as it is looked up.
FEWEST_BYTES = 1000


def checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4, "big")


class Entry:
    """The place of one file. Without a folder, nothing is kept."""

    def __init__(self, folder: str, path: str, data: bytes, settings: tuple[object, ...]) -> None:
        head = ascii((COMPILER, path, settings, len(data))).encode()
        self.inputs = head + data
        name = checksum(ascii((COMPILER, path)).encode()).hex()
        self.path = join(folder, name) if folder and len(data) >= FEWEST_BYTES else ""

    def load(self) -> Any:
        try:
            with FileIO(self.path) as file:
                stored = file.readall()
        except OSError:
            return None
        # Python does not check the code that it loads, and another run may be writing the entry.
        is_sound = stored.startswith(self.inputs) and stored[-4:] == checksum(stored[:-4])
        return loads(stored[len(self.inputs) : -4]) if is_sound else None

    def save(self, kept: Any) -> None:
        if not self.path:
            return
        try:
            stored = self.inputs + dumps(kept)
            with FileIO(self.path, "w") as file:
                file.write(stored + checksum(stored))
        except (OSError, ValueError):
            pass
