#!/usr/bin/env python3
"""Writes a seeded Codex history with the byte mix of published logs: 10,000 turns to the GB."""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from dialogue import DEFAULT_TEXT, Dialogue, Exchange, terse_exchanges
from rollout import Rollout
from tool_output import ToolOutput

GIGABYTE = 10**9
START = datetime(2025, 1, 6, 9, tzinfo=UTC)
BETWEEN_TURNS = timedelta(minutes=4)
TURNS_PER_LOG, LEGACY_SHARE = 13, 0.15


@dataclass
class Written:
    logs: int = 0
    size: int = 0
    turns: int = 0
    human_bytes: int = 0
    answer_bytes: int = 0
    last_prompt: str = ""

    def next_time(self) -> datetime:
        return START + self.turns * BETWEEN_TURNS

    def add_log(self, home: Path, log: Rollout, exchanges: Iterator[Exchange], turns: int) -> None:
        for _ in range(turns):
            exchange = next(exchanges)
            log.turn(exchange)
            log.clock += BETWEEN_TURNS
            self.human_bytes += len(exchange.user.encode(errors="replace"))
            self.answer_bytes += len(exchange.assistant.encode(errors="replace"))
            self.last_prompt = exchange.user
        file = home / log.name
        file.parent.mkdir(parents=True, exist_ok=True)
        self.size += file.write_bytes(log.take())
        self.logs += 1
        self.turns += turns

    def __str__(self) -> str:
        return (
            f"{self.size / GIGABYTE:.2f} GB, {self.logs:,} logs, {self.turns:,} turns; human text "
            f"{self.human_bytes / self.size:.1%}, answers {self.answer_bytes / self.size:.1%}"
        )


def realistic(home: Path, projects: list[Path], size: float, text: list[Path]) -> Written:
    chance = random.Random(1)
    exchanges, tools = Dialogue(text).exchanges(chance), ToolOutput(chance)
    written = Written()
    while written.size < size:
        legacy = chance.random() < LEGACY_SHARE
        log = Rollout(chance, chance.choice(projects), written.next_time(), tools, legacy)
        written.add_log(home, log, exchanges, 1 + int(chance.expovariate(1 / TURNS_PER_LOG)))
    return written


def terse(home: Path, projects: list[Path], turns: int, turns_per_log: int) -> Written:
    """Small logs, dealt to the projects in turn."""
    chance = random.Random(2)
    exchanges, written = terse_exchanges(chance), Written()
    while written.turns < turns:
        log = Rollout(chance, projects[written.logs % len(projects)], written.next_time())
        written.add_log(home, log, exchanges, min(turns_per_log, turns - written.turns))
    return written


def add_text_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--turns",
        type=Path,
        nargs="+",
        default=DEFAULT_TEXT,
        metavar="FILE",
        help="JSON Lines with user and assistant (default: text that the decider was trained on)",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets codex/ (the CODEX_HOME) and project/")
    parser.add_argument("--gigabytes", type=float, default=1)
    add_text_option(parser)
    options = parser.parse_args()
    project = options.folder.resolve() / "project"
    project.mkdir(parents=True, exist_ok=True)
    (project / "jevmem.config.json").write_text("{}\n")
    size = options.gigabytes * GIGABYTE
    print(realistic(options.folder / "codex", [project], size, options.turns))


if __name__ == "__main__":
    main()
