"""The real hub on loopback, and what Linux tells of its process."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import clients
from hub_peer import Peer
from wire import check

TOKEN = "the-benchmark-s-0wn"


@dataclass
class Hub:
    url: str
    pid: int
    workspace: str

    def connect(self, room: str | None = None, peer: object = "p") -> Peer:
        return Peer(f"{self.url}?token={TOKEN}" + (f"&room={room}&peer_id={peer}" if room else ""))

    def join(self, room: str | None = None, peer: object = "p") -> Peer:
        joined = self.connect(room, peer)
        joined.open(self.workspace)
        return joined

    def peak_mib(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def start(scratch: Path, agent: list[str], *flags: str) -> "subprocess.Popen[str]":
    """Its workspace is `scratch/work` and its stderr `scratch/hub.log`. It prints its address when it is ready."""
    (scratch / "work").mkdir(exist_ok=True)
    command = [clients.REINS, "serve", "--offline", "--port", "0", "--cwd", str(scratch / "work"), *flags, "--", *agent]
    env = {**clients.environment("reins", scratch), "REINS_TOKEN": TOKEN}
    with (scratch / "hub.log").open("w") as log:
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=env, text=True)


@contextmanager
def serve(scratch: Path, agent: list[str], *flags: str) -> Iterator[Hub]:
    with start(scratch, agent, *flags) as hub:
        try:
            assert hub.stdout
            yield Hub(hub.stdout.readline().strip(), hub.pid, str(scratch / "work"))
        finally:
            hub.terminate()
    check(hub.returncode == 0, f"the hub ended with {hub.returncode}")
