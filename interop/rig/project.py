"""A user's home folder with a git repository that has uncommitted work, and the Reins that this user runs."""

import json
import os
import subprocess
import threading
from collections.abc import Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import clients
from wire import Json, check

AGENT = clients.python_agent("command_agent.py")
Step = Sequence[str]


class Project:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.home = scratch / "user"
        self.work = self.home / "project"
        self.work.mkdir(parents=True)
        inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        self.env = {**inherited, "HOME": str(self.home), "REINS_HOME": str(scratch / "home")}
        self.shell("git config --global user.name Tester && git config --global user.email tester@example.invalid")
        self.shell("git init -q -b main && echo one >tracked && git add . && git commit -qm First")
        self.shell("echo two >>tracked")
        self.configure()

    def configure(self, **settings: Any) -> None:
        (self.scratch / "home").mkdir(exist_ok=True)
        (self.scratch / "home/config.json").write_text(json.dumps(settings))

    def shell(self, line: str) -> str:
        return subprocess.check_output(line, shell=True, cwd=self.work, env=self.env, text=True)

    def attempt(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [clients.REINS, "--offline", *arguments]
        options: Json = {"cwd": self.work, "env": self.env, "stdin": subprocess.DEVNULL, "timeout": 300}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def reins(self, *arguments: str) -> str:
        done = self.attempt(*arguments)
        check(done.returncode == 0, f"reins {arguments[0]} exited with {done.returncode}: {done.stderr}")
        return done.stdout.strip()

    def run(self, flags: Sequence[str], *steps: Step) -> list[Json]:
        """The outcomes of one turn of `command_agent.py`."""
        outcomes: list[Json] = json.loads(self.reins("run", *flags, json.dumps(steps), "--", *AGENT))
        return outcomes


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def serve_folder(folder: Path) -> int:
    """Serves files on loopback until this process ends, and gives the port."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port
