"""Gigabytes of logs: replaying this project's, and passing over other projects'."""

import hashlib
import re
import time

import peers
from generate import GIGABYTE, realistic
from place import Place, Settings
from processes import MEGABYTE, check, median_seconds
from report import attempt, duration, figure, megabytes, target, targets


def place_for(settings: Settings, name: str, size: int) -> Place:
    text = hashlib.sha256(b"".join(file.read_bytes() for file in settings.text))
    return Place(settings, f"{name}-{size // MEGABYTE}mb-{text.hexdigest()[:6]}")


def replay(settings: Settings) -> None:
    size = settings.scaled(GIGABYTE)
    place = place_for(settings, "replay", size)
    written = place.generated(lambda: realistic(place.codex, [place.project], size, settings.text))
    targets("Replay", f"All this project's: {written}.")
    with attempt("rg"):
        figure("`rg -c`", duration(peers.ripgrep(place, written)))
    with attempt("ccusage"):
        figure("`ccusage codex daily --offline`", duration(peers.ccusage(place)))
    jq = peers.jq(place, written)
    figure("`jq`, selecting the prompts", duration(jq))
    ran = place.jevmem("observe", "--replay", "--once")
    place.check_turns(written.turns)
    each, times = duration(ran.seconds / written.turns), ran.seconds / jq
    measured = f"{duration(ran.seconds)}, {each} a turn, {times:.1f} times jq"
    target("`observe --replay --once`", measured, "at most 4 times jq", times <= 4)
    peak = ran.peak_bytes
    target("Its peak resident memory", megabytes(peak), "under 400 MB", peak < 400 * MEGABYTE)
    deciders = place.records("stats")[0]["deciders"]
    figure("Turns decided by", ", ".join(f"{name}: {n:,}" for name, n in deciders.items()))
    figure("Rows written", f"{len(place.records('list', '--all')):,}")
    words = " ".join(re.findall(r"\w+", written.last_prompt)[:40])
    found = place.jevmem("history", words, "--json", "--limit", "50")
    found.showing(f'"{place.records("log", "--limit", "1")[0]["turn"]}"')
    figure("`history` then finds the last turn by its words", duration(found.seconds))


def scan(settings: Settings) -> None:
    size = settings.scaled(4 * GIGABYTE)
    place = place_for(settings, "scan", size)
    others = place.other_projects(12)
    written = place.generated(lambda: realistic(place.codex, others, size, settings.text))
    place.date_logs(time.time())
    targets("First scan", f"All other projects', and all modified just now: {written}.")
    with attempt("rg"):
        figure("`rg -c`", duration(peers.ripgrep(place, written)))
    ccusage = peers.ccusage(place)
    figure("`ccusage codex daily --offline`", duration(ccusage))
    for command in ("observe --once", "observe --replay --once"):
        with attempt(f"first `{command}`"):
            seconds = first_scan(place, command, written.logs)
            measured = f"{duration(seconds)}, {seconds / ccusage:.2f} times ccusage"
            target(f"First `{command}`", measured, "half of ccusage", seconds <= ccusage / 2)


def first_scan(place: Place, command: str, logs: int) -> float:
    def once() -> float:
        place.reset()
        ran = place.jevmem(*command.split())
        check(f"0 new turns from {logs} log" in ran.err, f"it did not pass over {logs} logs")
        place.check_turns(0)
        return ran.seconds

    return median_seconds(once)
