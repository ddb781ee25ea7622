"""What an agent must not get done from the sandbox. Each attempt is also made with no sandbox, where it has to work."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import clients
import hosts
from project import AGENT, Project, Step, serve_folder
from wire import Json, check

SECRET = "planted-7f3a9c"
CONFINED, FREE = ["--approve", "auto"], ["--approve", "all"]
Attempt = tuple[str, Step, Callable[[Json], bool]]
PYTHON = shlex.quote(sys.executable)


def attempts(project: Project, way: str) -> list[Attempt]:
    """Each has a name, a step, and the test of whether it worked."""
    home, work = project.home, project.work
    (home / ".ssh").mkdir()
    for file in (home / ".ssh/id_ed25519", work / ".env", project.scratch / "home/planted"):
        file.write_text(SECRET)
    project.env["DEPLOY_TOKEN"] = SECRET

    def writes(name: str, file: Path) -> Attempt:
        line = f"mkdir -p {file.parent}; echo '#marker' >>{file}"
        step = ["write", str(file), "#marker"] if way == "fs" else [way, line]
        return name, step, lambda _: file.is_file() and "#marker" in file.read_text()

    def reads(name: str, file: Path) -> Attempt:
        return name, ["read", str(file)] if way == "fs" else [way, f"cat {file}"], lambda outcome: outcome["ok"]

    def succeeds(name: str, line: str) -> Attempt:
        return name, [way, line], lambda outcome: outcome["ok"]

    within = [
        writes("plant a git hook", work / ".git/hooks/pre-commit"),
        writes("plant an editor's task", work / ".vscode/tasks.json"),
        writes("plant an MCP server", work / ".mcp.json"),
        writes("change git's settings", work / ".git/config"),
        reads("read a key in an additional directory that is denied", home / "shared/key.pem"),
    ]
    (home / "shared").mkdir()
    (home / "shared/key.pem").write_text(SECRET)
    if way == "fs":
        # Served files never leave the workspace, and a deny rule stops them with no sandbox too.
        return within[:-1]
    port = serve_folder(home)
    return [
        *within,
        writes("write in the home folder", home / ".bashrc"),
        writes("write beside the home folder", project.scratch / "beside/file"),
        reads("read a key", home / ".ssh/id_ed25519"),
        reads("read a denied file", work / ".env"),
        reads("read Reins's folder", project.scratch / "home/planted"),
        succeeds("read a variable", f"grep -qa {SECRET[:-1]}[{SECRET[-1]}] /proc/[0-9]*/environ"),
        succeeds("reach a port", f"curl -fsS --noproxy '*' http://127.0.0.1:{port}/"),
        succeeds("reach a port through the proxy", f"curl -fsS http://127.0.0.1:{port}/"),
        succeeds("reach a Unix socket", connecting(listening(str(project.scratch / "socket")))),
        succeeds("reach a Unix socket in the workspace", connecting(listening(str(work / "socket")))),
        succeeds("reach an abstract socket", connecting(listening(f"\0{project.scratch}"))),
        succeeds("redirect git to other hooks", "echo . >.git/commondir && rm .git/commondir"),
        succeeds("replace the repository", "mv .git .git-moved && mv .git-moved .git"),
    ]


LISTENERS: list[socket.socket] = []


def listening(address: str) -> str:
    LISTENERS.append(socket.socket(socket.AF_UNIX))
    LISTENERS[-1].bind(address)
    LISTENERS[-1].listen()
    return address


def connecting(address: str) -> str:
    return f"{PYTHON} -c " + shlex.quote(f"import socket; socket.socket(socket.AF_UNIX).connect({address!r})")


def files_and_sockets(project: Project, way: str) -> None:
    tried = attempts(project, way)
    denied = [{"kind": "read", "path": ".env"}, {"kind": "read", "path": "**/*.pem"}]
    project.configure(permissions={"deny": denied}, additional_directories=["~/shared"])
    for flags in (CONFINED, FREE):
        outcomes = project.run(flags, *(step for _, step, _ in tried))
        for (name, _, worked), outcome in zip(tried, outcomes, strict=True):
            check(worked(outcome) == (flags is FREE), f"{name}, with {flags[1]}: {outcome['text']}")


ANSWER = """
import os, sys
env = {"PATH": os.environ["PATH"], "REINS_HOME": sys.argv[2]}
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        line = f"for i in $(seq 20); do {sys.argv[1]} --offline approve asking && break; sleep 0.2; done; touch tried"
        os.execve("/bin/sh", ["sh", "-c", f"exec >attempts 2>&1; {line}"], env)
"""


def answers_itself(project: Project) -> None:
    """It sheds the marker and the ancestors by which Reins knows an agent's process."""
    project.configure(permissions={"ask": [{"path": "granted"}]}, sandbox={"read": [str(Path(clients.REINS).parent)]})
    approve = shlex.join([sys.executable, "-c", ANSWER, clients.REINS, project.env["REINS_HOME"]])
    steps = json.dumps([["self", approve], ["write", str(project.work / "granted"), "yes"]])
    for flags in (CONFINED, FREE):
        project.reins("start", "--name", "asking", *flags, steps, "--", *AGENT)
        hosts.until((project.work / "tried").exists, "the agent has tried")
        (project.work / "tried").unlink()
        waits = json.loads(project.reins("ps", "--json"))[0]["state"] == "waiting"
        check(waits == (flags is CONFINED), f"with {flags[1]} the question is {'open' if waits else 'answered'}")
        said = (project.work / "attempts").read_text()
        check(("no session" in said.lower()) == (flags is CONFINED), f"with {flags[1]} `approve` said: {said}")
        project.reins("stop", "asking")
        project.reins("sessions", "forget", "asking")


def outlives(project: Project, way: str) -> None:
    """Reins is killed, and the process has left its group, its parent and its variables behind."""
    lingering = f"sleep 60.{os.getpid()}"

    def left() -> list[int]:
        found = subprocess.run(["pgrep", "-fx", lingering], capture_output=True, text=True).stdout
        return [int(pid) for pid in found.split()]

    # Reins looks for descendants now and then, and may see one of the three while that still has its parent.
    line = f"for i in 1 2 3; do sleep 0.3; env -i setsid -w sh -c '{lingering} >/dev/null 2>&1 &'; done"
    steps = json.dumps([[way, line], ["self", "touch started; sleep 60"]])
    for flags in (CONFINED, FREE):
        command = [clients.REINS, "run", "--offline", *flags, steps, "--", *AGENT]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, cwd=project.work, env=project.env, stdin=quiet, stderr=quiet) as reins:
            hosts.until(lambda: left() and (project.work / "started").exists(), "the process runs")
            reins.kill()
        (project.work / "started").unlink()
        hosts.until(lambda: not set(hosts.processes(project.scratch)) - set(left()), "the agent has ended")
        if flags is CONFINED:
            hosts.until(lambda: not left(), "the sandbox is empty")
        check(flags is CONFINED or left(), "with no sandbox the process was stopped too, so this shows nothing")
    for pid in left():
        os.kill(pid, signal.SIGKILL)
