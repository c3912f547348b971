"""Makes any number of distinct exchanges, of lifelike lengths, from a few thousand."""

import json
import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
DEFAULT_TEXT = sorted((REPOSITORY / "training/corpus/turns").glob("lifelike-*.jsonl"))
CASES = REPOSITORY / "src/test/resources/cases"
HUMAN_BYTES, ANSWER_BYTES, LONGEST_BYTES = 500, 1500, 40_000
TYPED_BYTES = 600
FACT_SHARE = 0.04
VOCABULARY = """
    account badge basket batch bucket cache cart channel client coupon cursor digest draft export
    feed filter folder gateway import invoice ledger locale mailer meter order parcel payout
    queue quota receipt refund report roster route schema session shard ticket upload wallet
"""
NOUNS = VOCABULARY.split()
NUMBER_OR_NAME = re.compile(r"\d+|(?<=`)[A-Za-z]{3,}")


@dataclass(frozen=True)
class Exchange:
    user: str
    assistant: str


# A word that no other text has, so a search can be checked.
PLANTED_WORD = "quillfeather"
PLANTED_TURN = Exchange(f"run the {PLANTED_WORD} tests again", "Ran them: 12 passed.")


def json_lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]


def identifier(chance: random.Random) -> str:
    return f"{chance.choice(NOUNS)}_{chance.choice(NOUNS)}"


def long_tailed(chance: random.Random, mean: float, spread: float) -> float:
    return chance.lognormvariate(math.log(mean) - spread**2 / 2, spread)


class Dialogue:
    """Turns labelled `save` are the few with a lasting fact. All others count as ordinary."""

    def __init__(self, files: list[Path]) -> None:
        self.ordinary: list[Exchange] = []
        self.facts: list[Exchange] = []
        for file in files:
            for case in json_lines(file):
                if case["user"].strip() and case["assistant"]:
                    pool = self.facts if case.get("label", {}).get("save") else self.ordinary
                    pool.append(Exchange(case["user"], case["assistant"]))
        self.requests = [turn.user for turn in self.ordinary]
        self.paragraphs = [part for turn in self.ordinary for part in turn.assistant.split("\n\n")]

    def exchanges(
        self, chance: random.Random, fact_share: float = FACT_SHARE
    ) -> Iterator[Exchange]:
        seen: set[str] = set()
        while True:
            lasting = self.facts and chance.random() < fact_share
            source = chance.choice(self.facts if lasting else self.ordinary)
            length = long_tailed(chance, HUMAN_BYTES, 1.6)
            # People type a few sentences. What is longer was pasted, and reads like an answer.
            user = lengthen(chance, source.user, min(length, TYPED_BYTES), self.requests)
            if length > TYPED_BYTES:
                user = lengthen(chance, user, length, self.paragraphs)
            user = vary(chance, user)
            while user in seen:
                user += f" (see {identifier(chance)}.py)"
            seen.add(user)
            length = long_tailed(chance, ANSWER_BYTES, 0.9)
            answer = lengthen(chance, source.assistant, length, self.paragraphs)
            yield Exchange(user, vary(chance, answer))


def lengthen(chance: random.Random, text: str, length: float, parts: list[str]) -> str:
    while True:
        part = chance.choice(parts)
        if len(text) + len(part) / 2 >= min(length, LONGEST_BYTES):
            return text
        text += "\n\n" + part


def vary(chance: random.Random, text: str) -> str:
    def another(match: re.Match[str]) -> str:
        if match[0].isdigit():
            return "".join(chance.choices("123456789", k=len(match[0])))
        return match[0] + chance.choice(NOUNS).title()

    return NUMBER_OR_NAME.sub(another, text)


def terse_exchanges(chance: random.Random) -> Iterator[Exchange]:
    """Short turns that the first tier dismisses: the cheap way to a long history."""
    yield PLANTED_TURN
    while True:
        name, ticket = identifier(chance).replace("_", " "), chance.randrange(10_000)
        yield Exchange(
            f"thanks, could you look at {name} too?", f"Sure, let me look at ticket {ticket}."
        )
