"""The observer's day: finding nothing new, resting, and saving a fact as it is said."""

import json
import random
import re
import statistics
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice

from dialogue import CASES, Dialogue, Exchange, json_lines
from generate import terse
from observer import Observer, observing
from opened import logs_opened
from place import Place, Settings
from processes import check, median_seconds
from report import attempt, duration, figure, p95, target, targets
from rollout import Rollout

import fixtures

MONTH_SECONDS = 30 * 24 * 3600


def among_many_logs(settings: Settings, title: str) -> Place:
    logs = 10 * settings.scaled(2500)
    place = Place(settings, f"logs-{logs}")
    projects = [place.project, *place.other_projects(9)]
    place.generated(lambda: terse(place.codex, projects, logs, turns_per_log=1))
    place.date_logs(time.time() - MONTH_SECONDS)
    targets(title, f"Among {logs:,} small logs, a month old. A tenth are this project's.")
    place.jevmem("observe", "--replay", "--once")
    place.check_turns(logs // 10)
    return place


def nothing_new(settings: Settings) -> None:
    place = among_many_logs(settings, "Nothing new")

    def once() -> float:
        ran = place.jevmem("observe", "--once")
        check(re.search(r"\b0 new turns", ran.err), "it found something new")
        return ran.seconds

    seconds = median_seconds(once, repeats=7)
    target("`observe --once`", duration(seconds), "under 0.7 s", seconds < 0.7)
    opened = logs_opened({log.parent for log in place.logs()}, once)
    target("Logs that it opens", f"{opened:,}", "none", opened == 0)


def live(settings: Settings) -> None:
    place = among_many_logs(settings, "Live capture")
    story = [Exchange(t["user"], t["assistant"]) for t in json_lines(CASES / "story.jsonl")]
    long = Dialogue(settings.text).exchanges(random.Random(3), fact_share=1)
    with observing(place) as observer:
        figure("Background work after the start", f"{observer.settle():.0f} s")
        observer.report_idle("before any turn", settings.scaled(60, least=3))
        for name, exchanges in (
            ("short turns", story[: settings.scaled(150, least=20)]),
            ("turns of lifelike length", islice(long, settings.scaled(80, least=20))),
        ):
            with attempt(f"live capture of {name}"):
                times = times_to_row(observer, exchanges)
                check(times, "no turn gave a row")
                target(
                    f"End of turn to row on disk, {len(times)} {name}",
                    f"median {duration(statistics.median(times))}, p95 {duration(p95(times))}",
                    "p95 under 150 ms",
                    p95(times) < 0.15,
                )


def times_to_row(observer: Observer, exchanges: Iterable[Exchange]) -> list[float]:
    # Unseeded, as the turns' ids must be new to the observer.
    log = Rollout(random.Random(), observer.place.project, datetime.now(UTC))
    path = observer.place.codex / log.name
    path.parent.mkdir(parents=True, exist_ok=True)
    times = []
    try:
        with path.open("ab", buffering=0) as file:
            for exchange in exchanges:
                log.clock = max(log.clock, datetime.now(UTC))
                log.turn(exchange)
                *records, end = log.take().splitlines(keepends=True)
                file.write(b"".join(records[:-1]))
                time.sleep(0.1)
                start, turns = time.perf_counter(), observer.turns
                file.write(records[-1] + end)
                changed = first_change(observer, turns)
                rows = json.loads(observer.last_turn)["rows"]
                if rows:
                    memory = observer.place.memory.read_text()
                    check(f"id:{rows[0]['id']}" in memory, "a reported row is not in the file")
                    times.append(changed - start)
    finally:
        path.unlink()
    return times


def first_change(observer: Observer, turns: int) -> float:
    """Watches JEVMEM.md until one more turn is reported. Returns when it was seen to change."""
    memory = observer.place.memory
    first_seen: dict[int, float] = {}

    def look() -> bool:
        reported = observer.turns > turns
        first_seen.setdefault(memory.stat().st_size if memory.exists() else 0, time.perf_counter())
        return reported

    observer.wait("turn", look, pause=0.001)
    return max(first_seen.values())


def endurance(settings: Settings) -> None:
    turns = fixtures.turn_counts(settings)[-1]
    place = fixtures.without_turns(settings, fixtures.FEW_ROWS, turns)
    targets("A long life", f"One observer takes {turns:,} terse turns as their logs are written.")
    window = settings.scaled(30, least=3)
    with observing(place, "--replay") as observer:
        observer.settle()
        before = observer.report_idle("at the start", window)
        start = time.perf_counter()
        fixtures.write_turns(place, turns)
        observer.wait("last turn", lambda: observer.turns >= turns)
        figure("Taking them", duration(time.perf_counter() - start))
        figure("Background work after that", f"{observer.settle():.0f} s")
        after = observer.report_idle(f"after {turns:,} turns", window)
        figure("Resident memory, after to before", f"{after / before:.2f} times")
    place.check_turns(turns)
    # This is the dearest fixture of the growth tables, so it is not made twice.
    place.jevmem("history", "--reindex")
    place.save()
