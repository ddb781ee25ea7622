"""The processes that hold the sessions of a chat or of `reins start`, and what Linux tells of a process."""

import json
import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from wire import check

PATIENCE_S = 60


def until(condition: Callable[[], object], what: str) -> None:
    end = time.perf_counter() + PATIENCE_S
    while not condition():
        check(time.perf_counter() < end, f"waited in vain until {what}")
        time.sleep(0.005)


def running(pid: int) -> bool:
    """One that has ended and that nobody has reaped has no command line."""
    with suppress(OSError):
        return bool(Path(f"/proc/{pid}/cmdline").read_bytes())
    return False


def hosts(scratch: Path) -> list[int]:
    """Those of the Reins that has this scratch folder. Reading their lists starts no process."""
    pids = []
    for listing in (scratch / "home/live").glob("*.json"):
        with suppress(FileNotFoundError):
            owner = json.loads(listing.read_text())["owner"]
            pids += [owner["pid"]] if owner["detached"] and running(owner["pid"]) else []
    return pids


def end_hosts(scratch: Path) -> None:
    ending = hosts(scratch)
    for pid in ending:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGTERM)
    until(lambda: not any(map(running, ending)), "the hosts have ended")


def processes(scratch: Path) -> list[int]:
    """All that the Reins with this scratch folder has started, but for its watchdogs, which inherit nothing."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            if f"REINS_HOME={scratch}/home\0".encode() in Path(f"/proc/{pid}/environ").read_bytes():
                found.append(int(pid))
    return found


def cpu(pid: int) -> float:
    """Seconds that all its threads have run, the compiler and the collector among them."""
    return time.clock_gettime(~pid << 3 | 2)  # As clock_getcpuclockid(3) makes it.


def resident_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / (1 << 20)


def wake_ups(pid: int) -> Counter[str]:
    """How often each thread has been given a processor, by name."""
    counts: Counter[str] = Counter()
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):
            counts[(thread / "comm").read_text().strip()] += int((thread / "schedstat").read_text().split()[2])
    return counts
