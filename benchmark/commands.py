"""Every command and MCP tool, grouped by the input that its time should depend on."""

import json
import random
from datetime import UTC, datetime

from column import Column
from dialogue import PLANTED_TURN, PLANTED_WORD, Dialogue, Exchange, identifier, lengthen
from prompts import hook
from report import attempt
from rollout import Rollout

from fixtures import PLANTED_ROW, QUESTION

# One word is in one turn, and the other in nearly all.
TURN_QUERY = f"{PLANTED_WORD} ticket"
# `admit` refuses more.
LONGEST_SOURCE = 100_000


def over_rows(column: Column) -> None:
    place = column.place
    column.change("init --tool codex", "hooks.json")
    column.command("list", PLANTED_WORD)
    column.command("search", PLANTED_WORD, QUESTION)
    column.command("why", PLANTED_WORD, "r00000")
    column.command("audit --dry-run", "")
    column.command("view --no-open", ".html")
    column.command("remote status", "decide")
    column.time(
        "Prompt hook, no daemon",
        PLANTED_WORD,
        lambda: hook(place, "UserPromptSubmit", daemon=False, prompt=QUESTION),
    )
    column.change("daemon start", "running")
    try:
        column.time(
            "Prompt hook, daemon up",
            PLANTED_WORD,
            lambda: hook(place, "UserPromptSubmit", prompt=QUESTION),
        )
        column.time("Start hook, daemon up", "jevmem-memory", lambda: hook(place, "SessionStart"))
        column.command("search", PLANTED_WORD, QUESTION, note=", daemon up")
        column.command("daemon status", "running")
    finally:
        column.change("daemon stop", "stopped")
    column.tool("search_memory", PLANTED_WORD, query=QUESTION)
    column.tool("list_memory", PLANTED_WORD)
    column.tool("audit_memory", "")
    fact = "We will use Zebra printers for the pallet labels."
    column.tool("add_memory", "Zebra", again=False, text=fact, kind="decision")
    column.change("add", "Fridays", "constraint", "Never deploy on Fridays")
    column.change("missed", "Tallinn", "The staging servers are in Tallinn")
    column.change("right", "", "r00001")
    column.change("wrong", "", "r00002")
    column.change("forget", "r00003", "r00003")
    column.command("fit --force --dry-run", "")
    column.change("pause", "")
    column.change("resume", "")
    column.change("init --remove", "")
    column.change("init --tool claude", "settings")
    column.command("doctor", "live rows")


def over_turns(column: Column) -> None:
    last = column.place.records("log", "--limit", "1")[0]
    column.command("observe --once", "0 new turns", note=", nothing new")
    column.command("observe --replay --once", "0 new turns", note=", again")
    column.command("stats", "turns")
    column.command("log", last["turn"])
    column.command("why", last["user"], last["turn"])
    column.command("history", PLANTED_TURN.assistant, TURN_QUERY, "--json")
    column.command("history --show", last["user"], last["turn"])
    with attempt(f"daemon, {column.heading}"), column.place.daemon():
        column.command("history", PLANTED_TURN.assistant, TURN_QUERY, "--json", note=", daemon up")
    column.tool("history_search", "tests again", query=TURN_QUERY)
    column.tool("history_read", last["user"], turn=last["turn"])
    column.command("view --no-open", ".html")
    column.change("right", "", last["turn"])
    column.command("fit --force --dry-run", "")
    column.change("init --tool claude", "settings")
    column.command("doctor", "last turn")


def over_text(column: Column, size: int) -> None:
    place, chance = column.place, random.Random(size)
    paragraphs = [part for part in Dialogue(place.settings.text).paragraphs if "#nomem" not in part]
    prompt = QUESTION
    while len(prompt) < size:
        prompt += lengthen(chance, "", 2000, paragraphs)
    prompt = prompt.encode()[:size].decode(errors="ignore")
    column.time(
        "Prompt hook, no daemon",
        "",
        lambda: hook(place, "UserPromptSubmit", daemon=False, prompt=prompt),
    )
    with attempt(f"daemon, {column.heading}"), place.daemon():
        column.time(
            "Prompt hook, daemon up", "", lambda: hook(place, "UserPromptSubmit", prompt=prompt)
        )
    column.tool("search_memory", "", query=prompt)
    column.tool("history_search", "", query=prompt)
    file = place.home / "input.jsonl"
    log = Rollout(chance, place.project, datetime.now(UTC))
    log.turn(Exchange(prompt, "I have read it."))
    file.write_bytes(log.take())
    column.change("observe --once --log", "1 new turn", file)
    file.write_text(json.dumps({"user": prompt}))
    column.command("eval --json", '"rows"', file)
    if size <= LONGEST_SOURCE:
        file.write_text(json.dumps([{"id": "long", "source": prompt, "candidate": PLANTED_ROW}]))
        column.command("admit", "long", file)
    over_output(column, size)


def over_output(column: Column, size: int) -> None:
    chance, file = random.Random(size), column.place.home / "pytest.txt"
    lines = [f"tests/test_{PLANTED_WORD}.py::test_{PLANTED_WORD} PASSED [ 50%]\n"]
    while len(lines) * len(lines[0]) < size:
        lines.append(f"tests/test_{identifier(chance)}.py::test_{len(lines)} PASSED [ 50%]\n")
    lines.insert(len(lines) // 2, lines.pop(0))
    file.write_text("".join(lines) + f"===== {len(lines)} passed in 9.10s =====\n")
    column.change("run -- cat", "[jevmem:", file)
    column.command("drawer search", f"test_{PLANTED_WORD}", PLANTED_WORD)
    with attempt(f"`drawer show`, {column.heading}"):
        kept = column.place.records("drawer", "search", PLANTED_WORD)[0]["id"]
        column.command("drawer show", PLANTED_WORD, kept)
    column.tool("context_recall", f"test_{PLANTED_WORD}", query=PLANTED_WORD)
    column.change("drawer clean", "")
