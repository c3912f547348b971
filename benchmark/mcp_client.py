"""Calls the tools of a `jevmem mcp` process."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from place import Place
from processes import Ran, check, deadline, last_line


class Client:
    def __init__(self, process: subprocess.Popen[bytes], limit: float) -> None:
        assert process.stdin and process.stdout
        self.process, self.requests, self.replies = process, process.stdin, process.stdout
        self.limit, self.last_id = limit, 0

    def send(self, **message: object) -> None:
        self.requests.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.requests.flush()

    def request(self, method: str, **params: object) -> dict[str, Any]:
        self.last_id += 1
        with deadline(self.process, self.limit):
            self.send(id=self.last_id, method=method, params=params)
            line = self.replies.readline()
        check(line, "the server gave no answer")
        reply = json.loads(line)
        check("result" in reply, last_line(str(reply.get("error"))))
        return reply["result"]

    def call(self, tool: str, **arguments: object) -> Ran:
        start = time.perf_counter()
        result = self.request("tools/call", name=tool, arguments=arguments)
        seconds = time.perf_counter() - start
        text = "\n".join(part["text"] for part in result["content"])
        check(not result.get("isError"), last_line(text))
        return Ran(seconds, 0, text, "")


@contextmanager
def serving(place: Place) -> Iterator[Client]:
    with subprocess.Popen(
        [place.settings.launcher, "mcp"],
        cwd=place.project,
        env=place.env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            client = Client(process, place.settings.limit)
            about = {"name": "benchmark", "version": "1"}
            client.request(
                "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about
            )
            client.send(method="notifications/initialized")
            yield client
        finally:
            process.terminate()
