"""An agent that does what each prompt says, asks for nothing, and answers with a JSON list of the outcomes.

A prompt is a JSON list of steps: ["self", LINE] and ["terminal", LINE] run a shell line, by the agent itself or in a
client terminal, and ["read", PATH] and ["write", PATH, TEXT] go through the client's files.
"""

import json
import subprocess

from wire import Agent, Json


def carry_out(agent: Agent, way: str, *words: str) -> Json:
    if way == "self":
        done = subprocess.run(words[0], shell=True, cwd=agent.cwd, stdin=subprocess.DEVNULL, capture_output=True)
        return {"ok": done.returncode == 0, "text": (done.stdout + done.stderr).decode(errors="replace")}
    if way == "terminal":
        output = agent.run("sh", "-c", words[0])
        return {"ok": output["exitStatus"]["exitCode"] == 0, "text": output["output"]}
    content = {"content": words[1]} if way == "write" else {}
    reply = agent.call(f"fs/{way}_text_file", path=words[0], **content)
    return {"ok": "error" not in reply, "text": json.dumps(reply)}


def main() -> None:
    agent = Agent()
    agent.initialize()
    agent.new_session()
    try:
        while True:
            agent.await_prompt()
            steps = json.loads(agent.prompt["params"]["prompt"][0]["text"])
            agent.say(json.dumps([carry_out(agent, *step) for step in steps]))
            agent.end()
    except EOFError:
        pass


main()
