"""Times other tools over the same logs."""

import json
import os

from generate import Written
from place import Place
from processes import check, median_seconds, run

CCUSAGE = "ccusage@20.0.24"
PROMPTS = """select(.type == "event_msg") | .payload
  | if .type == "user_message" then .message
    elif .item.type == "UserMessage" then .item.content[0].text else empty end"""


def jq(place: Place, written: Written) -> float:
    ran = place.run("jq", "-c", PROMPTS, *place.logs())
    check(ran.out.count("\n") == written.turns, "jq did not print one prompt for each turn")
    return ran.seconds


def ripgrep(place: Place, written: Written) -> float:
    def count() -> float:
        ran = place.run("rg", "-c", "--no-filename", "--no-ignore", "task_complete", place.codex)
        check(sum(map(int, ran.out.split())) >= written.turns, "rg did not count every turn")
        return ran.seconds

    return median_seconds(count)


def ccusage(place: Place) -> float:
    prefix = place.settings.folder / "ccusage"
    program = prefix / "node_modules/.bin/ccusage"
    if not program.exists():
        install = ["npm", "install", "--no-audit", "--no-fund", "--prefix", str(prefix), CCUSAGE]
        run(install, place.folder, dict(os.environ), place.settings.limit)

    def daily() -> float:
        ran = place.run(program, "codex", "daily", "--offline", "--json")
        check(json.loads(ran.out)["totals"]["totalTokens"], "ccusage counted no tokens")
        return ran.seconds

    return median_seconds(daily)
