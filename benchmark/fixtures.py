"""Projects with a given number of rows and turns, made through jevmem itself."""

import random
import shutil

from dialogue import CASES, PLANTED_WORD, identifier, json_lines
from generate import terse
from place import Place, Settings, empty
from report import attempt

FEW_ROWS, FEW_TURNS = 10, 100
PLANTED_ROW = f"Customs declarations are rendered by the {PLANTED_WORD} service"
QUESTION = "Which service renders the customs declarations?"


def row_counts(settings: Settings) -> list[int]:
    return [FEW_ROWS, settings.scaled(1000, least=20), settings.scaled(10_000, least=40)]


def turn_counts(settings: Settings) -> list[int]:
    return [FEW_TURNS, settings.scaled(10_000, least=200), settings.scaled(100_000, least=400)]


def named(settings: Settings, rows: int, turns: int) -> Place:
    return Place(settings, f"rows-{rows}-turns-{turns}")


def without_turns(settings: Settings, rows: int, turns: int) -> Place:
    place = named(settings, rows, turns)
    shutil.rmtree(place.saved, ignore_errors=True)
    empty(place.codex)
    (place.codex / "sessions").mkdir()
    known = [line for line in json_lines(CASES / "recall.jsonl") if "text" in line]
    chance, facts = random.Random(4), [("architecture", PLANTED_ROW)]
    for number in range(rows - 1):
        row = known[number % len(known)]
        where = f", in `{identifier(chance)}_{number}`" if number >= len(known) else ""
        facts.append((row["kind"], row["text"] + where))
    place.memory.write_text(
        "".join(
            f"- [{kind}] {text}  <!-- id:r{number:05} ts:2025-01-01T00:00:00.000Z conf:0.90 -->\n"
            for number, (kind, text) in enumerate(facts)
        )
    )
    place.run("git", "init", "-q")
    return place


def write_turns(place: Place, turns: int) -> None:
    terse(place.codex, [place.project], turns, turns_per_log=50)


def project(settings: Settings, rows: int, turns: int) -> tuple[Place, dict[str, float]]:
    """Also returns the time of each step of making it, unless it was kept from before."""
    place = named(settings, rows, turns)
    if place.restore():
        return place, {}
    place = without_turns(settings, rows, turns)
    write_turns(place, turns)
    first_search = place.jevmem("search", QUESTION).showing(PLANTED_WORD)
    steps = {"First `search`, embedding the rows": first_search.seconds}
    steps["`observe --replay --once`"] = place.jevmem("observe", "--replay", "--once").seconds
    place.check_turns(turns)
    with attempt("`history --reindex`"):
        steps["`history --reindex`"] = place.jevmem("history", "--reindex").seconds
        place.save()
    return place, steps
