"""Makes a large history, and times a command on it."""

import json
import random
import subprocess
import time
from pathlib import Path

PLACEHOLDER = "@" * 2000


def fill(sessions: Path, count: int) -> None:
    """Replaces the one saved session by copies of its journal, each with an answer of its own."""
    (original,) = sessions.iterdir()
    records = [json.loads(line) for line in (original / "journal.jsonl").read_text().splitlines()]
    for record in records:
        update = record.get("message", {}).get("params", {}).get("update")
        if update:
            update["content"]["text"] = PLACEHOLDER
    journal = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    dice = random.Random(1)
    words = [f"w{dice.getrandbits(24):x}" for _ in range(20_000)]
    for number in range(count - 1):
        folder = sessions / f"{dice.getrandbits(64):016x}"
        folder.mkdir()
        answer = f"everywhere only{number}x " + " ".join(dice.choices(words, k=250))
        (folder / "journal.jsonl").write_text(journal.replace(original.name, folder.name).replace(PLACEHOLDER, answer))


def timed(command: list[str], env: dict[str, str], rows: int | None = None) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    if rows is not None and len(json.loads(done.stdout)) != rows:
        raise SystemExit(f"{command} did not give {rows} rows")
    return seconds
