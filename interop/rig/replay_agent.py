"""An agent that answers every prompt with the same bytes, made beforehand, so that it costs next to nothing.

replay_agent.py text|tools UPDATES
"""

import json
import sys
from typing import Any


def line(**fields: Any) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **fields}, separators=(",", ":")).encode() + b"\n"


def text(number: int) -> dict[str, Any]:
    content = {"type": "text", "text": f"These are a few words, part {number}. "}
    return {"sessionUpdate": "agent_message_chunk", "content": content}


def tools(number: int) -> dict[str, Any]:
    call, ends = divmod(number, 2)
    path = f"/work/src/File{call}.java"
    if ends:
        content = [{"type": "content", "content": {"type": "text", "text": f"class File{call} {{\n}}\n"}}]
        fields: dict[str, Any] = {"sessionUpdate": "tool_call_update", "status": "completed", "content": content}
    else:
        fields = {"sessionUpdate": "tool_call", "title": f"Read {path}", "kind": "read", "status": "in_progress"}
        fields |= {"locations": [{"path": path}], "rawInput": {"path": path}}
    return fields | {"toolCallId": f"call-{call}"}


def main() -> None:
    update = {"text": text, "tools": tools}[sys.argv[1]]
    turn = b"".join(
        line(method="session/update", params={"sessionId": "s1", "update": update(number)})
        for number in range(int(sys.argv[2]))
    )
    results = {
        "initialize": {"protocolVersion": 1, "agentCapabilities": {}},
        "session/new": {"sessionId": "s1"},
        "session/prompt": {"stopReason": "end_turn"},
    }
    for request in map(json.loads, sys.stdin.buffer):
        if request["method"] == "session/prompt":
            sys.stdout.buffer.write(turn)
        if "id" in request:
            sys.stdout.buffer.write(line(id=request["id"], result=results[request["method"]]))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
