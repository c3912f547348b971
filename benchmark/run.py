#!/usr/bin/env python3
"""Times jevmem's whole processes beside their targets and peers, and prints Markdown.

It needs Linux, git, jq, rg, npm and 6 GB of disk. It exits with 1 if any work failed.
"""

import argparse
import os
import platform
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bulk
import compaction
import growth
import live
import prompts
import retrieval
from dialogue import DEFAULT_TEXT, REPOSITORY
from generate import add_text_option
from place import JAVA, Settings
from report import attempt, duration, failures

PARTS = {
    "replay": bulk.replay,
    "scan": bulk.scan,
    "once": live.nothing_new,
    "live": live.live,
    "endurance": live.endurance,
    "rows": growth.rows,
    "turns": growth.turns,
    "text": growth.text,
    "prompts": prompts.prompts,
    "compaction": compaction.compaction,
    "history": retrieval.accuracy,
}


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", action="extend", choices=PARTS, help="run just these parts")
    add("--scale", type=float, default=1, help="a fraction of the full sizes, for a quick run")
    add("--keep", type=Path, metavar="DIR", help="keep generated data here, and reuse it")
    add("--jevmem", type=Path, default=REPOSITORY / "bin/jevmem", help="the launcher to time")
    add("--limit", type=float, default=900, help="seconds after which one command has failed")
    add_text_option(parser)
    return parser.parse_args()


def version(program: str | Path) -> str:
    printed = subprocess.run([program, "--version"], stdout=subprocess.PIPE, text=True, check=True)
    return printed.stdout.splitlines()[0]


def introduce(settings: Settings) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    print("# Benchmark\n")
    print(f"- {len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}")
    print(f"- {memory:.0f} GiB of memory, {system}, load {os.getloadavg()[0]:.1f} at the start")
    # This also builds the jar, before anything is timed and with the real home.
    print(f"- {version(settings.launcher)}, {version(JAVA)}")
    print("- Times are medians of 3 to 9 runs, or one run of work that is slow or changes things")
    if settings.text == DEFAULT_TEXT:
        print("- The dialogue is made from text that was in the decider's training data")
    else:
        print(f"- The dialogue is made from {', '.join(file.name for file in settings.text)}")
    if settings.scale != 1:
        print(f"- **Scale {settings.scale}: the targets are meant for scale 1**")


def main() -> int:
    given = options()
    # So that daemons are stopped and gigabytes removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (given.keep or Path(scratch)).resolve()
        settings = Settings(folder, given.jevmem.absolute(), given.scale, given.turns, given.limit)
        introduce(settings)
        for part in given.only or PARTS:
            start = time.perf_counter()
            with attempt(f"The rest of `{part}`"):
                PARTS[part](settings)
            print(f"{part} took {duration(time.perf_counter() - start)}", file=sys.stderr)
    if failures:
        print("\n## Failed\n", *(f"- {failure}" for failure in failures), sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
