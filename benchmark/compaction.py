"""Compacting a full Claude Code conversation, as the mod asks for it."""

import json
import random
import time
from typing import Any

from dialogue import identifier
from place import Place, Settings
from processes import check, median_seconds
from prompts import hook
from report import duration, figure, target, targets
from tool_output import ToolOutput

TOKENS, CHARACTERS_PER_TOKEN, RESULT_CHARACTERS = 600_000, 4, 8000
# Far less than a conversation takes to grow, and enough for the daemon to keep up with it.
GROWING_SECONDS = 3


def compaction(settings: Settings) -> None:
    place, chance = Place(settings, "compaction"), random.Random(7)
    (place.project / "jevmem.config.json").write_text('{"context": {"compact": true}}')
    tools, tokens = ToolOutput(chance), settings.scaled(TOKENS, least=40_000)
    targets("Compaction", f"A new conversation of {tokens:,} tokens for each run.")

    def once(followed: bool) -> float:
        messages = conversation(chance, tools, tokens * CHARACTERS_PER_TOKEN)
        if followed:
            show_transcript(place, messages)
        request = {"hook_event_name": "Compaction", "startedAt": 0, "messages": messages}
        ran = place.jevmem("hook", given=json.dumps(request))
        moved = len(json.loads(ran.out or "{}").get("labels", {}))
        check(moved > 0.8 * len(messages) / 2, f"only {moved} results were moved")
        return ran.seconds

    with place.daemon():
        seconds = median_seconds(lambda: once(followed=True), repeats=5)
        target("The daemon has followed it", duration(seconds), "under 0.25 s", seconds < 0.25)
        figure("It is new to the daemon", duration(median_seconds(lambda: once(followed=False))))


def conversation(chance: random.Random, tools: ToolOutput, characters: int) -> list[Any]:
    messages: list[Any] = [{"role": "user", "text": "Find out why the nightly job is slow."}]
    for call in range(characters // RESULT_CHARACTERS):
        read = {"id": f"t{call}", "tool": "Read", "input": {"file_path": identifier(chance)}}
        printed = json.loads(f'"{tools.printed(RESULT_CHARACTERS * 1.04)}"')
        messages.append({"role": "assistant", "text": "Reading on.", "uses": [read]})
        messages.append({"role": "user", "results": [{"id": read["id"], "text": printed}]})
    return messages


def show_transcript(place: Place, messages: list[Any]) -> None:
    file = place.home / f"{time.time_ns()}.jsonl"
    with file.open("w") as transcript:
        for result in (result for message in messages for result in message.get("results", [])):
            content = [{"type": "tool_result", "content": result["text"]}]
            print(json.dumps({"type": "user", "message": {"content": content}}), file=transcript)
    hook(place, "UserPromptSubmit", prompt="go on", transcript_path=str(file))
    time.sleep(GROWING_SECONDS)
