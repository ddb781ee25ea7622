"""What a gauntlet case is, and the agent process that plays one: case.py CASES_FILE NAME SCRATCH."""

from __future__ import annotations

import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wire import Agent, Fault

Play = Callable[[Agent], None]


@dataclass(frozen=True)
class Case:
    play: Play
    prints: str = "done"  # must be on the client's stdout
    fails_with: str | None = None  # the client must exit non-zero, with this on stdout or stderr
    never_prints: str | None = None
    interrupt: bool = False  # SIGINT goes to the client once the case calls `cue()`
    locale: str | None = None


def case(**expectations: Any) -> Callable[[Play], Case]:
    """Makes a function a case. The keywords are the fields of `Case`."""
    return lambda play: Case(play, **expectations)


def scratch() -> Path:
    """The case's own folder. The workspace is its child `work`."""
    return Path(sys.argv[3])


def must_die(pid: int) -> None:
    """Names a process that may not outlive the client."""
    with open(scratch() / "pids", "a") as pids:
        print(pid, file=pids)


def cue() -> None:
    (scratch() / "cue").touch()


def passed() -> None:
    """For a case that never returns."""
    (scratch() / "verdict").write_text("ok")


def load(path: str) -> dict[str, Case]:
    spec = importlib.util.spec_from_file_location("cases", path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return {name: value for name, value in vars(module).items() if hasattr(value, "play")}


if __name__ == "__main__":
    agent = Agent()
    try:
        load(sys.argv[1])[sys.argv[2]].play(agent)
        passed()
        if agent.prompt:
            agent.say("done")
            agent.end()
    except Fault as fault:
        (scratch() / "verdict").write_text(str(fault))
        sys.exit(1)
    agent.linger()
