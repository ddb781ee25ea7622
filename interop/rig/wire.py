"""The agent's end of an ACP v1 stdio connection, with full control of the bytes."""

from __future__ import annotations

import json
import sys
from typing import Any

Json = dict[str, Any]
SESSION = "s1"


class Fault(Exception):
    """The client did something that the case does not allow."""


def check(holds: object, complaint: str) -> None:
    if not holds:
        raise Fault(complaint)


def line(message: Json) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode() + b"\n"


def update(body: Json, session: str = SESSION) -> bytes:
    return line({"method": "session/update", "params": {"sessionId": session, "update": body}})


def chunk(text: str, session: str = SESSION) -> bytes:
    return update({"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}, session)


def permission(*options: tuple[str, str], tool: str = "t1") -> Json:
    """The params of a permission request; each option is an id and a kind."""
    options = options or (("yes", "allow_once"), ("no", "reject_once"))
    return {
        "toolCall": {"toolCallId": tool, "title": "Run the tests", "kind": "execute"},
        "options": [{"optionId": name, "name": name, "kind": kind} for name, kind in options],
    }


def chosen(reply: Json) -> str | None:
    option: str | None = (reply.get("result") or {}).get("outcome", {}).get("optionId")
    return option


class Agent:
    def __init__(self) -> None:
        self.cwd = ""
        self.prompt: Json = {}
        self._next_id = 1000

    def write(self, data: bytes) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def read(self) -> Json:
        data = sys.stdin.buffer.readline()
        if not data:
            raise EOFError
        message: Json = json.loads(data)
        return message

    def expect(self, method: str) -> Json:
        """Reads up to the client's next `method`, refusing any other request on the way."""
        while (message := self.read()).get("method") != method:
            self._refuse(message)
        return message

    def answer(self, request: Json, result: Json | None) -> None:
        self.write(line({"id": request["id"], "result": result}))

    def fail(self, request: Json, code: int, message: str, **more: Any) -> None:
        self.write(line({"id": request["id"], "error": {"code": code, "message": message, **more}}))

    def initialize(self, **result: Any) -> None:
        self.answer(self.expect("initialize"), {"protocolVersion": 1, "agentCapabilities": {}, **result})

    def new_session(self, **result: Any) -> None:
        request = self.expect("session/new")
        self.cwd = request["params"]["cwd"]
        self.answer(request, {"sessionId": SESSION, **result})

    def await_prompt(self) -> None:
        self.prompt = self.expect("session/prompt")

    def open(self) -> None:
        """A plain handshake, up to the first prompt."""
        self.initialize()
        self.new_session()
        self.await_prompt()

    def say(self, text: str) -> None:
        self.write(chunk(text))

    def end(self, reason: str = "end_turn") -> None:
        self.answer(self.prompt, {"stopReason": reason})
        self.prompt = {}

    def ask(self, method: str, request_id: int | str | None = None, **params: Any) -> int | str:
        """Sends a request to the client and returns its id."""
        if request_id is None:
            request_id = self._next_id = self._next_id + 1
        self.write(line({"id": request_id, "method": method, "params": {"sessionId": SESSION, **params}}))
        return request_id

    def reply_to(self, request_id: int | str) -> Json:
        while "method" in (message := self.read()) or message.get("id") != request_id:
            self._refuse(message)
        return message

    def call(self, method: str, **params: Any) -> Json:
        """The client's whole reply, with its `result` or its `error`."""
        return self.reply_to(self.ask(method, **params))

    def result(self, method: str, **params: Any) -> Json:
        reply = self.call(method, **params)
        check("error" not in reply, f"{method} failed: {reply.get('error')}")
        result: Json = reply["result"]
        return result

    def run(self, command: str, *args: str, **more: Any) -> Json:
        """Runs a command in a client terminal to its end and returns its `terminal/output`."""
        terminal = self.result("terminal/create", command=command, args=list(args), **more)
        self.result("terminal/wait_for_exit", **terminal)
        output = self.result("terminal/output", **terminal)
        self.result("terminal/release", **terminal)
        return output

    def linger(self) -> None:
        """Stays until the client closes the connection."""
        try:
            while True:
                self._refuse(self.read())
        except (EOFError, BrokenPipeError):
            pass

    def _refuse(self, message: Json) -> None:
        if "method" in message and "id" in message:
            self.fail(message, -32601, "Method not found")
