"""A running `jevmem observe`, seen from outside."""

import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from place import Place
from processes import MEGABYTE, Failed, check, cpu_seconds, last_line, resident_bytes
from report import megabytes, target

QUIET_SHARE, QUIET_SECONDS = 0.03, 2


class Observer:
    def __init__(self, place: Place, process: subprocess.Popen[bytes]) -> None:
        self.place, self.process = place, process
        self.turns, self.last_turn = 0, b""
        threading.Thread(target=self.count_turns, daemon=True).start()

    def count_turns(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.last_turn = line
            self.turns += 1

    def messages(self) -> str:
        return (self.place.folder / "observe.err").read_text()

    def wait(self, what: str, done: Callable[[], object], pause: float = 0.05) -> float:
        start = time.perf_counter()
        while not done():
            if self.process.poll() is not None:
                raise Failed(f"the observer exited: {last_line(self.messages())}")
            check(time.perf_counter() - start < self.place.settings.limit, f"no {what} in time")
            time.sleep(pause)
        return time.perf_counter() - start

    def cpu_share(self, seconds: float) -> float:
        before = cpu_seconds(self.process.pid)
        time.sleep(seconds)
        check(self.process.poll() is None, f"the observer exited: {last_line(self.messages())}")
        return (cpu_seconds(self.process.pid) - before) / seconds

    def settle(self) -> float:
        """Waits for background work to end, and returns how long that took."""
        waited = self.wait("rest", lambda: self.cpu_share(QUIET_SECONDS) < QUIET_SHARE)
        return waited - QUIET_SECONDS

    def report_idle(self, when: str, seconds: float) -> int:
        share, resident = self.cpu_share(seconds), resident_bytes(self.process.pid)
        target(
            f"Idle for {seconds} s, {when}",
            f"{share:.2%} of a core, {megabytes(resident)}",
            "under 0.2% and 200 MB",
            share < 0.002 and resident < 200 * MEGABYTE,
        )
        return resident


@contextmanager
def observing(place: Place, *flags: str) -> Iterator[Observer]:
    command = [str(place.settings.launcher), "observe", "--json", *flags]
    with open(place.folder / "observe.err", "wb") as err:
        process = subprocess.Popen(
            command, cwd=place.project, env=place.env, stdout=subprocess.PIPE, stderr=err
        )
    try:
        observer = Observer(place, process)
        observer.wait("start", lambda: "watching" in observer.messages())
        yield observer
    finally:
        process.terminate()
        process.wait()
