"""The records of one Codex log, in today's paginated format or the legacy one before it."""

import json
import random
import uuid
from datetime import datetime, timedelta
from pathlib import Path

from dialogue import Exchange, identifier, long_tailed
from tool_output import ToolOutput

MODEL = "gpt-5.5"
CALLS_PER_TURN, OUTPUT_BYTES, LONGEST_OUTPUT, REASONING_BYTES = 8.5, 3200, 40_000, 1500
# Stands for text that is escaped already, and is put in once the record is JSON.
BULK = "<bulk>"
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Rollout:
    """Without `tools` a log holds little but the dialogue."""

    def __init__(
        self,
        chance: random.Random,
        project: Path,
        clock: datetime,
        tools: ToolOutput | None = None,
        legacy: bool = False,
    ) -> None:
        self.chance, self.cwd, self.clock = chance, str(project), clock
        self.tools, self.legacy = tools, legacy
        self.thread, self.turn_id = self.new_id(), ""
        self.name = f"sessions/{clock:%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S}-{self.thread}.jsonl"
        self.ordinal = self.responses = 0
        self.lines: list[str] = []
        self.record(
            "session_meta",
            {
                "session_id": self.thread,
                "id": self.thread,
                "cwd": self.cwd,
                "originator": "codex-tui",
                "cli_version": "0.142.0" if legacy else "0.177.4",
                "source": "vscode",
                "model_provider": "openai",
                "base_instructions": {"text": BULK},
                "history_mode": "legacy" if legacy else "paginated",
            },
            tools.printed(chance.uniform(19_000, 43_000)) if tools else "",
        )

    def take(self) -> bytes:
        """The records made since the last call."""
        lines, self.lines = self.lines, []
        return "".join(lines).encode(errors="replace")

    def turn(self, exchange: Exchange) -> None:
        self.turn_id = self.new_id()
        self.event("task_started", turn_id=self.turn_id, model_context_window=258400)
        self.record("turn_context", {"turn_id": self.turn_id, "cwd": self.cwd, "model": MODEL})
        self.prompt(exchange.user)
        if self.tools:
            for call in range(round(self.chance.expovariate(1 / CALLS_PER_TURN))):
                if call % 4 == 0:
                    self.say(f"I'll look at `{identifier(self.chance)}` next.", "commentary")
                self.tool_call(self.tools)
        self.say(exchange.assistant, "final_answer")
        if self.tools:
            self.count_tokens()
        self.event("task_complete", turn_id=self.turn_id, last_agent_message=exchange.assistant)

    def prompt(self, text: str) -> None:
        self.response("message", role="user", content=[{"type": "input_text", "text": text}])
        if self.legacy:
            self.event("user_message", message=text, images=[], text_elements=[])
        else:
            self.item("UserMessage", content=[{"type": "text", "text": text, "text_elements": []}])

    def say(self, text: str, phase: str) -> None:
        if self.legacy:
            self.event("agent_message", message=text, phase=phase)
        else:
            self.item("AgentMessage", content=[{"type": "Text", "text": text}], phase=phase)
        content = [{"type": "output_text", "text": text}]
        self.response("message", role="assistant", content=content, phase=phase)

    def tool_call(self, tools: ToolOutput) -> None:
        thought = tools.encrypted(long_tailed(self.chance, REASONING_BYTES, 0.7))
        self.response("reasoning", thought, summary=[], encrypted_content=BULK)
        call = f"call_{self.chance.getrandbits(96):024x}"
        command = f"rg -n {identifier(self.chance)} src tests"
        arguments = encode({"cmd": command})
        output = tools.printed(min(long_tailed(self.chance, OUTPUT_BYTES, 1.3), LONGEST_OUTPUT))
        ran = {
            "command": ["/bin/bash", "-lc", command],
            "cwd": f"file://{self.cwd}",
            "status": "completed",
            "aggregated_output": BULK,
            "exit_code": 0,
        }
        if self.legacy:
            self.response("function_call", name="exec_command", arguments=arguments, call_id=call)
            self.event("exec_command_end", output, call_id=call, turn_id=self.turn_id, **ran)
            self.response("function_call_output", output, call_id=call, output=BULK)
        else:
            script = f"text((await tools.exec_command({arguments})).output)"
            self.response("custom_tool_call", name="exec", input=script, call_id=call)
            self.item("CommandExecution", output, **ran)
            shown = [{"type": "input_text", "text": BULK}]
            self.response("custom_tool_call_output", output, call_id=call, output=shown)
        self.count_tokens()

    def count_tokens(self) -> None:
        self.responses += 1
        last, total = usage(1), usage(self.responses)
        if not self.legacy:
            ids = {"thread_id": self.thread, "turn_id": self.turn_id, "response_id": self.new_id()}
            counts = {"model": MODEL, "usage": last, "thread_token_usage": total}
            self.record("token_usage_record", {**ids, **counts})
        info = {"total_token_usage": total, "last_token_usage": last}
        self.event("token_count", info=info, rate_limits={"limit_id": "codex", "primary": None})

    def item(self, kind: str, bulk: str = "", /, **fields: object) -> None:
        item = {"type": kind, "id": self.new_id(), **fields}
        self.event("item_completed", bulk, thread_id=self.thread, turn_id=self.turn_id, item=item)

    def event(self, kind: str, bulk: str = "", /, **fields: object) -> None:
        self.record("event_msg", {"type": kind, **fields}, bulk)

    def response(self, kind: str, bulk: str = "", /, **fields: object) -> None:
        if self.tools:
            fields["internal_chat_message_metadata_passthrough"] = {"turn_id": self.turn_id}
            self.record("response_item", {"type": kind, "id": self.new_id(), **fields}, bulk)

    def record(self, kind: str, payload: dict[str, object], bulk: str = "") -> None:
        self.clock += timedelta(milliseconds=1)
        time = self.clock.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        ordinal = "" if self.legacy else f'"ordinal":{self.ordinal},'
        body = encode(payload).replace(BULK, bulk) if bulk else encode(payload)
        self.lines.append(f'{{"timestamp":"{time}",{ordinal}"type":"{kind}","payload":{body}}}\n')
        self.ordinal += 1

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.chance.getrandbits(128), version=4))


def usage(responses: int) -> dict[str, int]:
    return {
        "input_tokens": 42_000 * responses,
        "cached_input_tokens": 38_000 * responses,
        "output_tokens": 600 * responses,
        "reasoning_output_tokens": 250 * responses,
        "total_tokens": 42_600 * responses,
    }
