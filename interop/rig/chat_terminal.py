"""The real chat in a pseudo-terminal."""

import fcntl
import os
import re
import select
import subprocess
import termios
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import clients
import hosts
from wire import Fault

PATIENCE_S = 60
CONTROL = re.compile(rb"\x1b(?:\[[0-?]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|[78])")
FRAME_END = b"\x1b[?2026l"


class Chat:
    def __init__(self, terminal: int, pid: int, started: float, scratch: Path) -> None:
        self.terminal = terminal
        self.pid = pid
        self.scratch = scratch
        self.started = started
        self.text = bytearray()
        """All whole frames so far, without their control sequences."""
        self.written = 0
        self._unfinished = b""

    def read(self, seconds: float) -> None:
        """Takes in what comes first within that time."""
        if select.select([self.terminal], [], [], max(0.0, seconds))[0]:
            data = os.read(self.terminal, 1 << 16)
            self.written += len(data)
            frames, _, self._unfinished = (self._unfinished + data).rpartition(FRAME_END)
            self.text += CONTROL.sub(b"", frames)

    def watch(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def expect(self, wanted: str, since: int = 0) -> float:
        """The time at which a whole frame has shown that, after the place `since` in the text."""
        end = time.perf_counter() + PATIENCE_S
        while self.text.find(wanted.encode(), since) < 0:
            if time.perf_counter() > end:
                raise Fault(f"the chat never showed {wanted!r}, but ended with {bytes(self.text[-400:])!r}")
            since = len(self.text)
            self.read(1)
        return time.perf_counter()

    def press(self, keys: str, shows: str) -> float:
        """Seconds from the keys to the frame that shows that."""
        since, start = len(self.text), time.perf_counter()
        os.write(self.terminal, keys.encode())
        return self.expect(shows, since) - start

    def send(self, prompt: str) -> None:
        self.press(prompt, f"› {prompt}")
        self.press("\r", "Working")

    def submit(self, prompt: str, answer: str) -> None:
        """A whole turn. A paste and an Enter that cannot be part of one spare the wait for more keys."""
        self.text.clear()
        self.press(f"\x1b[200~{prompt}\x1b[201~\x1b[13u", answer)
        self.expect("Type a prompt", self.text.find(answer.encode()))

    def pids(self) -> list[int]:
        """The window, and its host once that has started."""
        return [self.pid, *hosts.hosts(self.scratch)]

    def cpu(self) -> float:
        return sum(map(hosts.cpu, self.pids()))

    def wake_ups(self) -> Counter[str]:
        return sum(map(hosts.wake_ups, self.pids()), Counter())


@contextmanager
def chat(scratch: Path, workspace: Path, agent_start_s: float = 0) -> Iterator[Chat]:
    with chat_with(scratch, workspace, "--", *clients.python_agent("chat_agent.py", str(agent_start_s))) as running:
        yield running


@contextmanager
def chat_with(scratch: Path, workspace: Path, *arguments: str, keep_host: bool = False) -> Iterator[Chat]:
    """Yields at once. The terminal has no echo of its own, so whatever it shows was drawn by Reins."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (40, 120))
    modes = termios.tcgetattr(theirs)
    modes[3] &= ~termios.ECHO
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    started = time.perf_counter()
    process = subprocess.Popen(
        [clients.REINS, "--offline", "--cwd", str(workspace), *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env={**clients.environment("reins", scratch), "TERM": "xterm-256color"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    os.close(theirs)
    try:
        yield Chat(ours, process.pid, started, scratch)
    finally:
        os.close(ours)
        process.wait()
        if not keep_host:
            hosts.end_hosts(scratch)
