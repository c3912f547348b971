"""Prints Markdown tables, a line as soon as it is measured."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from processes import MEGABYTE, Failed

failures: list[str] = []


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:.0f} MB"


def p95(times: list[float]) -> float:
    return sorted(times)[math.ceil(len(times) * 0.95) - 1]


def line(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |", flush=True)


def table(title: str, note: str, *columns: str) -> None:
    print(f"\n## {title}\n\n{note}\n")
    line(*columns)
    print("|---" * len(columns) + "|")


def targets(title: str, note: str) -> None:
    table(title, note, "Work", "Measured", "Target", "Met")


def figure(work: str, measured: str) -> None:
    line(work, measured, "", "")


def target(work: str, measured: str, goal: str, met: bool) -> None:
    line(work, measured, goal, "yes" if met else "**no**")


@contextmanager
def attempt(work: str) -> Iterator[None]:
    """A failure is listed at the end, and the run goes on."""
    try:
        yield
    except (Failed, OSError) as failure:
        failures.append(f"{work}: {failure}")
        print(f"failed: {failures[-1]}", file=sys.stderr)
