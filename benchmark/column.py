"""The times of many commands at one size of input."""

from collections.abc import Callable
from pathlib import Path

from mcp_client import serving
from place import Place
from processes import REPEATS, Ran, median_seconds
from report import attempt


class Column:
    """A time is None where the work failed, or its output lacked what was `expected`."""

    def __init__(self, place: Place, heading: str, times: dict[str, float]) -> None:
        self.place, self.heading = place, heading
        self.times: dict[str, float | None] = dict(times)

    def time(
        self, name: str, expected: str, work: Callable[[], Ran], repeats: int = REPEATS
    ) -> None:
        self.times[name] = None
        with attempt(f"{name}, {self.heading}"):
            self.times[name] = median_seconds(lambda: work().showing(expected).seconds, repeats)

    def command(self, words: str, expected: str, *arguments: str | Path, note: str = "") -> None:
        command = [*words.split(), *arguments]
        self.time(f"`{words}`{note}", expected, lambda: self.place.jevmem(*command))

    def change(self, words: str, expected: str, *arguments: str | Path) -> None:
        """A command that would have less to do a second time."""
        command = [*words.split(), *arguments]
        self.time(f"`{words}`", expected, lambda: self.place.jevmem(*command), repeats=1)

    def tool(self, tool: str, expected: str, again: bool = True, **arguments: object) -> None:
        first = f"MCP `{tool}`, first call"
        self.times[first] = None
        with attempt(f"{first}, {self.heading}"), serving(self.place) as client:
            self.times[first] = client.call(tool, **arguments).showing(expected).seconds
            if again:
                self.time(f"MCP `{tool}`, again", expected, lambda: client.call(tool, **arguments))
