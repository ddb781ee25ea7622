"""The agent of the stress rigs. It resumes any session, and each prompt starts with a word that names a turn.

work N    a thought, a tool that needs permission, a file read and an answer that ends in `doneNx`.
          Every tenth turn also runs a command, and every hundredth writes a file
flood N   N chunks
huge N    a chunk of N MiB, and then `after`
"""

import subprocess
import time
from contextlib import suppress
from pathlib import Path

from load_agent import stream
from wire import SESSION, Agent, Json, chunk, permission, update

RESULTS: dict[str, Json] = {
    "initialize": {"protocolVersion": 1, "agentCapabilities": {"sessionCapabilities": {"resume": {}}}},
    "session/new": {"sessionId": SESSION},
    "session/prompt": {"stopReason": "end_turn"},
}


class Named(Agent):
    """Its session has an id of its own, in place of the one that the rig's frames are made with."""

    session = f"s{time.time_ns()}"

    def write(self, data: bytes) -> None:
        super().write(data.replace(f'"{SESSION}"'.encode(), f'"{self.session}"'.encode()))


def make_workspace(folder: Path, repository: bool) -> None:
    folder.mkdir()
    if repository:
        subprocess.run(["git", "init", "-q", folder], check=True)
    (folder / "notes.txt").write_text("notes\n")


def work(agent: Agent, turn: int) -> None:
    tool = f"call{turn}"
    thought = {"type": "text", "text": f"Turn {turn} needs a look at the notes."}
    agent.write(update({"sessionUpdate": "agent_thought_chunk", "content": thought}))
    agent.write(update({"sessionUpdate": "tool_call", "toolCallId": tool, "title": "Run the tests", "kind": "execute"}))
    agent.result("session/request_permission", **permission(tool=tool))
    agent.result("fs/read_text_file", path=f"{agent.cwd}/notes.txt")
    if turn % 10 == 0:
        agent.run("echo", str(turn))
    if turn % 100 == 0:
        agent.result("fs/write_text_file", path=f"{agent.cwd}/notes.txt", content=f"turn {turn}\n")
    agent.write(update({"sessionUpdate": "tool_call_update", "toolCallId": tool, "status": "completed"}))
    agent.write(update({"sessionUpdate": "usage_update", "used": turn, "size": 200_000}))
    for text in ("The tests **pass**,", " and the notes", " need no `change`:", f" done{turn}x\n"):
        agent.say(text)


def huge(agent: Agent, mebibytes: int) -> None:
    before, after = chunk("@").split(b"@")
    agent.write(before)
    for _ in range(mebibytes):
        agent.write(b"z" * (1 << 20))
    agent.write(after + chunk("after"))


TURNS = {"work": work, "flood": stream, "huge": huge}

if __name__ == "__main__":
    agent = Named()
    with suppress(EOFError, BrokenPipeError):
        while True:
            message = agent.read()
            method, params = message.get("method", ""), message.get("params", {})
            agent.cwd = params.get("cwd", agent.cwd)
            agent.session = params.get("sessionId", agent.session)
            if method == "session/prompt":
                name, number = params["prompt"][-1]["text"].split()[-2:]
                TURNS[name](agent, int(number))
            if method and "id" in message:
                agent.answer(message, RESULTS.get(method, {}))
