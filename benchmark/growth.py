"""Shows how each command's time grows with its input."""

from itertools import pairwise

import commands
from column import Column
from place import Settings
from report import duration, line, table

import fixtures

NOTE = (
    "The target: ten times the input costs at most about ten times the time. Growth is the ratio "
    "of the last two times. A dash is a step that was not run, as its result was at hand "
    "or its input would be past a stated limit."
)
# "About ten times" is read as twelve.
SLACK = 1.2


def rows(settings: Settings) -> None:
    counts, columns = fixtures.row_counts(settings), []
    for count in counts:
        place, steps = fixtures.project(settings, count, fixtures.FEW_TURNS)
        columns.append(Column(place, f"{count:,} rows", steps))
        commands.over_rows(columns[-1])
    show("Growth with rows", counts, columns)


def turns(settings: Settings) -> None:
    counts, columns = fixtures.turn_counts(settings), []
    for count in counts:
        place, steps = fixtures.project(settings, fixtures.FEW_ROWS, count)
        columns.append(Column(place, f"{count:,} turns", steps))
        commands.over_turns(columns[-1])
    show("Growth with turns", counts, columns)


def text(settings: Settings) -> None:
    sizes, columns = [10_000, 100_000, 1_000_000], []
    for size in sizes:
        place, _ = fixtures.project(settings, fixtures.FEW_ROWS, fixtures.FEW_TURNS)
        columns.append(Column(place, f"{size // 1000:,} KB", {}))
        commands.over_text(columns[-1], size)
    show("Growth with the length of a prompt or a command's output", sizes, columns)


def show(title: str, sizes: list[int], columns: list[Column]) -> None:
    table(title, NOTE, "Work", *(column.heading for column in columns), "Growth", "Met")
    for name in dict.fromkeys(name for column in columns for name in column.times):
        times = [column.times.get(name) for column in columns]
        cells = [
            duration(time) if time else "**failed**" if name in column.times else "-"
            for time, column in zip(times, columns, strict=True)
        ]
        line(name, *cells, *verdict(sizes, times))


def verdict(sizes: list[int], times: list[float | None]) -> tuple[str, str]:
    if not (times[-2] and times[-1]):
        return "", ""
    measured = [(size, time) for size, time in zip(sizes, times, strict=True) if time]
    linear = all(
        after / before <= SLACK * large / small
        for (small, before), (large, after) in pairwise(measured)
    )
    return f"{times[-1] / times[-2]:.1f}", "yes" if linear else "**no**"
