"""Runs whole processes, and reads what they cost."""

import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

MEGABYTE = 10**6
REPEATS, REPEAT_SECONDS = 3, 3


class Failed(Exception):
    """The work was not done, so its time means nothing."""


def check(done: object, otherwise: str) -> None:
    if not done:
        raise Failed(otherwise)


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2][:200]


@dataclass(frozen=True)
class Ran:
    seconds: float
    peak_bytes: int
    out: str
    err: str

    def showing(self, expected: str) -> "Ran":
        check(expected in self.out or expected in self.err, f"its output lacks {expected!r}")
        return self


@contextmanager
def deadline(process: subprocess.Popen[bytes], seconds: float) -> Iterator[None]:
    timer = threading.Timer(seconds, os.kill, (process.pid, signal.SIGKILL))
    timer.start()
    try:
        yield
    except KeyboardInterrupt:
        process.kill()
        raise
    finally:
        timer.cancel()


def run(
    command: Sequence[str | Path], folder: Path, env: dict[str, str], limit: float, given: str = ""
) -> Ran:
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as err,
    ):
        stdin.write(given.encode())
        stdin.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=stdin, stdout=out, stderr=err
        )
        with deadline(process, limit):
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        ran = Ran(seconds, usage.ru_maxrss * 1024, out.read().decode(), err.read().decode())
    check(seconds < limit, f"stopped after {limit:.0f} s at: {last_line(ran.err)}")
    check(process.returncode == 0, f"exit {process.returncode}: {last_line(ran.err)}")
    return ran


def median_seconds(work: Callable[[], float], repeats: int = REPEATS) -> float:
    """Slow work is not repeated, as noise matters less to it."""
    times = [work()]
    while len(times) < repeats and times[-1] < REPEAT_SECONDS:
        times.append(work())
    return statistics.median(times)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
