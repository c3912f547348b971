"""How often `history` has the right exchange in its top five, beside plain BM25 and rg."""

import json
import random
import re
import sqlite3
import subprocess
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from dialogue import DEFAULT_TEXT, REPOSITORY, Exchange, json_lines
from mcp_client import serving
from place import Place, Settings, empty
from report import line, table
from rollout import Rollout

CASES = REPOSITORY / "benchmark/history"
OTHER_TURNS, TURNS_PER_LOG, TOP = 5000, 20, 5
# A search gives the places of its best exchanges.
Search = Callable[[str], list[int]]


def accuracy(settings: Settings) -> None:
    chance = random.Random(6)
    written = [case for file in DEFAULT_TEXT for case in json_lines(file) if case.get("assistant")]
    # The embedder was trained on the turns that have searches.
    others = [case for case in written if "searches" not in case]
    cases = chance.sample(others, settings.scaled(OTHER_TURNS)) + json_lines(
        CASES / "exchanges.jsonl"
    )
    chance.shuffle(cases)
    compare(Place(settings, "history"), cases, json_lines(CASES / "questions.jsonl"))


def compare(place: Place, cases: list[Any], questions: list[Any]) -> None:
    write_logs(place, cases)
    # The search does not depend on what is saved, and deciding would take most of the time.
    (place.project / "jevmem.config.json").write_text('{"embedded": {"sentenceMin": 1}}')
    turns = [taken["turn"] for taken in place.records("observe", "--replay", "--once")]
    texts = [f"{case['user']} {case['assistant']}" for case in cases]
    kinds = sorted({question["type"] for question in questions})
    table(
        "History",
        f"The right exchange is in the top {TOP}, among {len(turns):,} turns. The target is 95%.",
        "Search",
        "All",
        *kinds,
    )

    def score(name: str, search: Search) -> None:
        right = [
            question["type"]
            for question in questions
            if question["answer"] in [cases[at].get("id") for at in search(question["query"])]
        ]
        asked = Counter(question["type"] for question in questions)
        shares = [f"{right.count(kind)}/{asked[kind]}" for kind in kinds]
        line(name, f"{len(right) / len(questions):.1%}", *shares)

    with serving(place) as client:

        def history(query: str) -> list[int]:
            page = json.loads(client.call("history_search", query=query, budget=20_000).out)
            return [turns.index(found["turn"]) for found in page["results"][:TOP]]

        score("`history`, before the turns are embedded", history)
        place.jevmem("history", "--reindex")
        score("`history`", history)
    score("BM25 (SQLite FTS5, Porter stems)", bm25(texts))
    file = place.folder / "turns.txt"
    file.write_text("".join(" ".join(text.split()) + "\n" for text in texts), errors="replace")
    score("`rg -iF`, the query whole", lambda query: rg(file, [query]))
    score("`rg -iF`, most query words", lambda query: rg(file, words(query)))


def write_logs(place: Place, cases: list[Any]) -> None:
    empty(place.codex)
    chance, clock = random.Random(6), datetime(2026, 1, 1, tzinfo=UTC)
    for start in range(0, len(cases), TURNS_PER_LOG):
        log = Rollout(chance, place.project, clock)
        for case in cases[start : start + TURNS_PER_LOG]:
            log.turn(Exchange(case["user"], case["assistant"]))
        (place.codex / log.name).parent.mkdir(parents=True, exist_ok=True)
        (place.codex / log.name).write_bytes(log.take())
        clock = log.clock


def words(query: str) -> list[str]:
    return re.findall(r"\w+", query)


def bm25(texts: list[str]) -> Search:
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE turns USING fts5 (text, tokenize = 'porter unicode61')")
    index.executemany("INSERT INTO turns (rowid, text) VALUES (?, ?)", enumerate(texts))

    def search(query: str) -> list[int]:
        match = " OR ".join(f'"{word}"' for word in words(query))
        sql = "SELECT rowid FROM turns WHERE turns MATCH ? ORDER BY rank LIMIT ?"
        return [row[0] for row in index.execute(sql, (match, TOP))]

    return search


def rg(file: Path, patterns: list[str]) -> list[int]:
    """The lines that hold the most of the patterns."""
    command = ["rg", "-iFno", *(f"--regexp={pattern}" for pattern in patterns), str(file)]
    printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    found = dict.fromkeys(printed.lower().splitlines())
    lines = Counter(int(match.partition(":")[0]) - 1 for match in found)
    return [at for at, _ in lines.most_common(TOP)]
