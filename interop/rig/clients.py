"""The headless clients that the rig can drive, each as one prompt with every permission granted."""

import os
import shlex
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
REINS = os.environ.get("REINS_LAUNCHER", str(HERE.parents[1] / "reins"))


def python_agent(script: str, *args: str) -> list[str]:
    return [sys.executable, "-B", "-S", str(HERE / script), *args]


def command(client: str, agent: list[str], workspace: Path) -> list[str]:
    if client == "reins":
        flags = ["--offline", "--approve", "all", "--format", "quiet", "--cwd", str(workspace)]
        return [REINS, "run", *flags, "go", "--", *agent]
    if client == "floor":
        return python_agent("floor_client.py", str(workspace), *agent)
    if client == "acpx":
        flags = ["--approve-all", "--format", "quiet", "--cwd", str(workspace), "--agent", shlex.join(agent)]
        return [str(HERE.parent / "node_modules/.bin/acpx"), *flags, "exec", "go"]
    if client == "ts-sdk":
        return ["node", str(HERE / "ts_sdk_client.mjs"), str(workspace), *agent]
    raise SystemExit(f"unknown client {client}: choose reins, acpx, ts-sdk or floor")


def without_snapshots(scratch: Path) -> None:
    """Turns them off for the Reins that has this scratch folder."""
    (scratch / "home").mkdir(exist_ok=True)
    (scratch / "home/config.json").write_text('{"snapshots": "off"}')


def environment(client: str, scratch: Path) -> dict[str, str]:
    """Keeps the client's saved data inside `scratch`."""
    return {**os.environ, "REINS_HOME" if client == "reins" else "HOME": str(scratch / "home")}
