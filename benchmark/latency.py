#!/usr/bin/env python3
"""Times jevmem as its users meet it: whole processes, through bin/jevmem."""

import json
import os
import statistics
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

HOME = Path(__file__).resolve().parent.parent
JEVMEM = str(HOME / "bin/jevmem")
CASES = HOME / "src/test/resources/cases"


def lines(name: str) -> list[dict[str, str]]:
    return [json.loads(line) for line in (CASES / name).read_text().splitlines()]


def run(*command: str, given: str = "") -> None:
    subprocess.run(command, input=given.encode(), capture_output=True, check=True)


def milliseconds(work: Callable[..., object], *arguments: str, **named: str) -> float:
    start = time.perf_counter()
    work(*arguments, **named)
    return 1000 * (time.perf_counter() - start)


def report(name: str, times: list[float]) -> None:
    p95 = sorted(times)[int(len(times) * 0.95)]
    print(f"{name:44} median {statistics.median(times):6.0f} ms   p95 {p95:6.0f} ms", flush=True)


def enter_project(scratch: Path, name: str, rows: int) -> None:
    (scratch / name).mkdir()
    os.chdir(scratch / name)
    Path("jevmem.config.json").write_text("{}")
    known = [line for line in lines("recall.jsonl") if "text" in line]
    with open("JEVMEM.md", "w") as memory:
        for n in range(rows):
            row, copy = known[n % len(known)], n // len(known)
            text = row["text"] + (f" (site {copy})" if copy else "")
            memory.write(f"- [{row['kind']}] {text}  <!-- id:r{n} ts:2026-01-01T00:00:00Z -->\n")


def record(kind: str, **payload: str) -> str:
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return json.dumps({"timestamp": now, "type": kind, "payload": payload}) + "\n"


def turn(case: dict[str, str]) -> str:
    return (
        record("event_msg", type="task_started", turn_id=str(uuid.uuid4()))
        + record("event_msg", type="user_message", message=case["user"])
        + record("event_msg", type="agent_message", message=case["assistant"])
        + record("event_msg", type="task_complete")
    )


def prompts(scratch: Path, rows: int) -> None:
    enter_project(scratch, f"rows-{rows}", rows)
    run(JEVMEM, "search", "embeds every row")
    asked = [line["prompt"] for line in lines("recall.jsonl") if "prompt" in line][::3]
    inputs = [json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": p}) for p in asked]
    report(f"list, {rows} rows", [milliseconds(run, JEVMEM, "list") for _ in range(9)])
    report(f"search, {rows} rows", [milliseconds(run, JEVMEM, "search", p) for p in asked[:9]])
    cold = ("env", "JEVMEM_DAEMON=0", JEVMEM, "hook")
    times = [milliseconds(run, *cold, given=given) for given in inputs[:9]]
    report(f"prompt hook, no daemon, {rows} rows", times)
    run(JEVMEM, "daemon", "start")
    try:
        time.sleep(3)
        pairs = [
            (milliseconds(run, JEVMEM, "hook", given=given), milliseconds(run, "java", "--version"))
            for given in inputs
        ]
        report(f"prompt hook, warm, {rows} rows", [hook for hook, _ in pairs])
        report("java --version, in turn with it", [java for _, java in pairs])
        huge = json.dumps({"prompt": " ".join(asked) * 250})
        times = [milliseconds(run, JEVMEM, "hook", given=huge) for _ in range(9)]
        report(f"prompt hook, warm, {len(huge) >> 10} KB prompt", times)
    finally:
        run(JEVMEM, "daemon", "stop")


def capture(scratch: Path) -> None:
    enter_project(scratch, "capture", 0)
    log = scratch / ".codex/sessions/rollout-story.jsonl"
    log.parent.mkdir(parents=True)
    log.write_text(record("session_meta", id="story", cwd=os.getcwd()))
    command = [JEVMEM, "observe", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as observer:
        assert observer.stdout and observer.stderr
        next(line for line in observer.stderr if b"watching" in line)
        saved = []
        for case in lines("story.jsonl"):
            time.sleep(0.02)
            start = time.perf_counter()
            with log.open("a") as file:
                file.write(turn(case))
            if json.loads(observer.stdout.readline())["rows"]:
                saved.append(1000 * (time.perf_counter() - start))
        observer.terminate()
    report("end of turn to row on disk, live", saved)
    replay = (JEVMEM, "observe", "--replay", "--once", "--alias", os.getcwd())
    enter_project(scratch, "replay", 0)
    report("replay of the story's 500 turns", [milliseconds(run, *replay)])
    times = [milliseconds(run, JEVMEM, "observe", "--once") for _ in range(9)]
    report("observe --once, nothing new", times)


def main() -> None:
    run(JEVMEM, "--version")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        os.environ["CODEX_HOME"] = str(scratch / ".codex")
        os.environ["CLAUDE_CONFIG_DIR"] = str(scratch / ".claude")
        for rows in (40, 2000):
            prompts(scratch, rows)
        capture(scratch)


if __name__ == "__main__":
    main()
