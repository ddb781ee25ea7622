"""The agent of the chat's benchmarks: chat_agent.py START_SECONDS. Each prompt names a turn.

paced RATE SECONDS   RATE chunks of Markdown a second
prose, code          one message, in parts that the FIFO `cue` asks for, each as fast as the pipe allows
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

from load_agent import piece
from wire import Agent, chunk

CHUNKS_A_LINE = 4


def paced(agent: Agent, rate: int, seconds: int) -> None:
    start = time.perf_counter()
    for index in range(rate * seconds):
        time.sleep(max(0.0, start + index / rate - time.perf_counter()))
        agent.say(piece(index))
    agent.say(f"\n\nsent in {time.perf_counter() - start:.2f} seconds\n")


def line_chunks(kind: str, number: int) -> list[str]:
    """Lines are equally long, wherever they stand."""
    if kind == "code":
        return [f"int line{number:06}", ' = count("some', ' text", 42);', " // and more\n"]
    return [f"line{number:06} has", " some **bold", "** words and", " `code` too.\n" + "\n" * (number % 5 == 4)]


def parts(agent: Agent, kind: str) -> None:
    """Each cue is a number of lines. A part ends with a line that names how many there are so far."""
    agent.say("```java\n" if kind == "code" else "")
    sent = 0
    with Path(agent.cwd, "cue").open() as cues:
        for cue in cues:
            numbers = range(sent, sent := sent + int(cue))
            texts = [text for number in numbers for text in line_chunks(kind, number)]
            agent.write(b"".join(map(chunk, [*texts, f"upto{sent}x\n"])))


def main() -> None:
    time.sleep(float(sys.argv[1]))
    agent = Agent()
    agent.open()
    while True:
        name, *numbers = agent.prompt["params"]["prompt"][0]["text"].split()
        if name == "paced":
            paced(agent, *map(int, numbers))
        else:
            parts(agent, name)
        agent.end()
        agent.await_prompt()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
