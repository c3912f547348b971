"""The bulk of a log: what commands print, and the model's encrypted reasoning."""

import base64
import json
import random

from dialogue import identifier

POOL_LINES = 40_000


class ToolOutput:
    """Hands out slices of text that is escaped for JSON once, so gigabytes take seconds."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.lines = [json.dumps(self.line() + "\n")[1:-1] for _ in range(POOL_LINES)]
        self.line_bytes = sum(map(len, self.lines)) / POOL_LINES
        self.noise = base64.urlsafe_b64encode(chance.randbytes(3 << 20)).decode()

    def line(self) -> str:
        one, other = identifier(self.chance), identifier(self.chance)
        number = self.chance.randrange(1, 900)
        return self.chance.choice(
            (
                f"src/{one}/{other}.py:{number}:    return {one}.get({other}, None)",
                f"tests/test_{one}.py::test_{other} PASSED [{number % 100:3}%]",
                f'    if {one}["{other}"] > {number}:',
                f'+        raise ValueError("{one} has no {other}")',
                f"def {one}(self, {other}: str) -> dict[str, int]:",
                f'{{"level": "info", "event": "{one}", "elapsed_ms": {number}}}',
                f"\t{one} := {other}.Next({number})",
            )
        )

    def printed(self, size: float) -> str:
        count = 1 + int(size / self.line_bytes)
        start = self.chance.randrange(POOL_LINES - count)
        return "".join(self.lines[start : start + count])

    def encrypted(self, size: float) -> str:
        start = self.chance.randrange(len(self.noise) // 2)
        return "gAAAAA" + self.noise[start : start + int(size)]
