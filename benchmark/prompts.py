"""What a person waits for: the prompt hook, and the everyday commands."""

import json
import statistics
import uuid

from dialogue import CASES, PLANTED_WORD, json_lines
from place import JAVA, Place, Settings
from processes import Ran, check, median_seconds
from report import attempt, duration, figure, p95, target, targets

import fixtures

WARM_UPS = 5
HOOK_GIVES_UP_SECONDS = 2.5


def hook(place: Place, event: str, daemon: bool = True, **fields: str) -> Ran:
    # A row is served once in a session, so each call is a new one.
    given = {"hook_event_name": event, "session_id": str(uuid.uuid4()), "cwd": str(place.project)}
    switch = () if daemon else ("env", "JEVMEM_DAEMON=0")
    ran = place.run(*switch, place.settings.launcher, "hook", given=json.dumps(given | fields))
    # A hook exits with 0 even then.
    check(ran.out or ran.seconds < HOOK_GIVES_UP_SECONDS, "the hook gave up")
    return ran


def prompts(settings: Settings) -> None:
    rows = fixtures.row_counts(settings)[-1]
    place, _ = fixtures.project(settings, rows, fixtures.FEW_TURNS)
    targets("Prompts and everyday commands", f"With {rows:,} rows, already embedded and checked.")
    # A daemon does this by itself in its first minute.
    place.jevmem("init", "--tool", "claude")
    place.jevmem("doctor")
    everyday(place, "`--help`", "observe", "--help")
    everyday(place, "`list`", PLANTED_WORD, "list")
    fewer, _ = fixtures.project(settings, fixtures.row_counts(settings)[1], fixtures.FEW_TURNS)
    everyday(fewer, "`list`, a tenth of the rows", PLANTED_WORD, "list")
    with place.daemon():
        with attempt("warm prompt hook"):
            warm_hook(place)
        everyday(place, "`search`, daemon up", PLANTED_WORD, "search", fixtures.QUESTION)


def everyday(place: Place, name: str, expected: str, *arguments: str) -> None:
    with attempt(name):
        seconds = median_seconds(lambda: place.jevmem(*arguments).showing(expected).seconds, 9)
        target(name, duration(seconds), "under 0.25 s", seconds < 0.25)


def warm_hook(place: Place) -> None:
    for _ in range(WARM_UPS):
        warm = hook(place, "UserPromptSubmit", prompt=fixtures.QUESTION)
    warm.showing(PLANTED_WORD)
    asked = [line["prompt"] for line in json_lines(CASES / "recall.jsonl") if "prompt" in line]
    asked = asked[: place.settings.scaled(60, least=10)]
    served_before = place.records("daemon", "status")[0]["served"]
    hooks, starts = [], []
    for prompt in asked:
        hooks.append(hook(place, "UserPromptSubmit", prompt=prompt).seconds)
        starts.append(place.run(JAVA, "--version").seconds)
    served = place.records("daemon", "status")[0]["served"] - served_before
    check(served >= len(asked), f"the daemon served {served} of {len(asked)} hooks")
    median, start = statistics.median(hooks), statistics.median(starts)
    figure("`java --version`, in turn with the hook", duration(start))
    measured = f"median {duration(median)}, {median / start:.1f} times; p95 {duration(p95(hooks))}"
    target("Warm prompt hook", measured, "3 times `java --version`", median <= 3 * start)
