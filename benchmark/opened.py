"""Asks the kernel, through inotify, which files get opened."""

import ctypes
import os
import struct
from collections.abc import Callable
from pathlib import Path

from processes import check

IN_OPEN = 0x20
EVENT = struct.Struct("iIII")


def logs_opened(folders: set[Path], work: Callable[[], object]) -> int:
    libc = ctypes.CDLL(None)
    with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as queue:
        for folder in folders:
            watch = libc.inotify_add_watch(queue.fileno(), bytes(folder), IN_OPEN)
            check(watch >= 0, "no inotify watches are left")
        work()
        events = queue.read(1 << 24) or b""
    names, offset = set(), 0
    while offset < len(events):
        start = offset + EVENT.size
        offset = start + EVENT.unpack_from(events, offset)[3]
        names.add(events[start:offset].rstrip(b"\0"))
    return sum(name.endswith(b".jsonl") for name in names)
