"""A scratch project with its own home and agent logs, and the settings of a run."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from generate import Written
from processes import Ran, check, run

JAVA = os.environ["JAVA_HOME"] + "/bin/java" if os.environ.get("JAVA_HOME") else "java"


@dataclass(frozen=True)
class Settings:
    folder: Path
    launcher: Path
    scale: float
    text: list[Path]
    limit: float

    def scaled(self, amount: float, least: int = 1) -> int:
        return max(least, round(amount * self.scale))


class Place:
    """It starts with an empty project. Its logs and its saved state outlive the run."""

    def __init__(self, settings: Settings, name: str) -> None:
        self.settings = settings
        self.folder = settings.folder / name
        self.project, self.home = self.folder / "project", self.folder / "home"
        self.codex, self.saved = self.folder / "codex", self.folder / "saved"
        self.memory = self.project / "JEVMEM.md"
        inherited = ("PATH", "LANG", "JAVA_HOME", "JEVMEM_JAVA_OPTS")
        self.env = {name: os.environ[name] for name in inherited if name in os.environ} | {
            "HOME": str(self.home),
            "CODEX_HOME": str(self.codex),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "XDG_CACHE_HOME": str(settings.folder / "cache"),
        }
        self.reset()

    def reset(self) -> None:
        empty(self.home)
        empty(self.project)
        (self.project / "jevmem.config.json").write_text("{}\n")

    def logs(self) -> list[Path]:
        return list(self.codex.rglob("*.jsonl"))

    def generated(self, write: Callable[[], Written]) -> Written:
        receipt = self.folder / "written.json"
        if not receipt.exists():
            empty(self.codex)
            receipt.write_text(json.dumps(asdict(write())))
            os.sync()
        return Written(**json.loads(receipt.read_text()))

    def other_projects(self, count: int) -> list[Path]:
        projects = [self.folder / f"other-{number}" for number in range(count)]
        for project in projects:
            project.mkdir(exist_ok=True)
        return projects

    def date_logs(self, time: float) -> None:
        for log in self.logs():
            os.utime(log, (time, time))

    def save(self) -> None:
        copy = shutil.copytree(self.project, self.folder / "saving", dirs_exist_ok=True)
        shutil.rmtree(self.saved, ignore_errors=True)
        Path(copy).rename(self.saved)

    def restore(self) -> bool:
        if self.saved.exists():
            shutil.copytree(self.saved, self.project, dirs_exist_ok=True)
        return self.saved.exists()

    def run(self, *command: str | Path, given: str = "") -> Ran:
        return run(command, self.project, self.env, self.settings.limit, given)

    def jevmem(self, *arguments: str | Path, given: str = "") -> Ran:
        return self.run(self.settings.launcher, *arguments, given=given)

    def records(self, *arguments: str) -> list[Any]:
        lines = self.jevmem(*arguments, "--json").out.split("\n")
        records = [json.loads(line) for line in lines if line]
        check(records, f"`{arguments[0]} --json` printed nothing")
        return records

    def check_turns(self, expected: int) -> None:
        taken = self.records("stats")[0]["turns"]
        check(taken == expected, f"{taken} turns were taken, not {expected}")

    @contextmanager
    def daemon(self) -> Iterator[None]:
        self.jevmem("daemon", "start")
        try:
            yield
        finally:
            self.jevmem("daemon", "stop")


def empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
