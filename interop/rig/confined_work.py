"""What has to keep working in the sandbox."""

import json
import shlex
import sys
import tarfile
import urllib.request
import zipfile
from pathlib import Path

import hosts
from project import AGENT, Project, serve_folder
from wire import check

AUTO = ["--approve", "auto"]
PYTHON = shlex.quote(sys.executable)


def registry(project: Project) -> tuple[Path, str]:
    folder = project.scratch / "registry"
    folder.mkdir()
    return folder, f"127.0.0.1:{serve_folder(folder)}"


def all_work(project: Project, flags: list[str], *lines: str) -> None:
    for line, outcome in zip(lines, project.run(flags, *(["terminal", each] for each in lines)), strict=True):
        check(outcome["ok"], f"{line}: {outcome['text']}")


def npm_asks_once(project: Project) -> None:
    folder, host = registry(project)
    for name in ("left", "right"):
        manifest = project.scratch / "package.json"
        manifest.write_text(json.dumps({"name": name, "version": "1.0.0"}))
        with tarfile.open(folder / f"{name}.tgz", "w:gz") as archive:
            archive.add(manifest, "package/package.json")
        version = {"name": name, "version": "1.0.0", "dist": {"tarball": f"http://{host}/{name}.tgz"}}
        (folder / name).write_text(json.dumps({"dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}))
    (project.work / "package.json").write_text("{}")
    steps = json.dumps([["self", f"npm install --registry http://{host} --no-update-notifier left right"]])

    declined = project.attempt("run", *AUTO, steps, "--", *AGENT)
    check("403" in declined.stdout, f"npm was not told 403: {declined.stdout}")
    check(declined.stderr.count(f"Connect to {host}") == 1, f"the host is not listed once: {declined.stderr}")

    project.reins("start", "--name", "install", *AUTO, steps, "--", *AGENT)
    hosts.until(lambda: '"waiting"' in project.reins("ps", "--json"), "the session asks")
    check(host in project.reins("approve", "install"), "the question is not about the registry")
    project.reins("wait", "--timeout", "60", "install")
    check((project.work / "node_modules/right/package.json").exists(), project.reins("logs", "install"))
    audit = project.reins("activity", "--session", "install")
    check(audit.count(f"Connect to {host} · allowed by a person") == audit.count(host + " ·") == 1, audit)


def other_tools_use_the_proxy(project: Project) -> None:
    """Each fails first, while its host is not listed, which shows that it has no other way there."""
    folder, host = registry(project)
    project.shell(f"git clone -q --bare . {folder}/lib.git && git -C {folder}/lib.git update-server-info")
    (folder / "lib").mkdir()
    with zipfile.ZipFile(folder / "lib/lib-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("lib-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: lib\nVersion: 1\n")
        wheel.writestr("lib-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    coordinates = "<groupId>g</groupId><artifactId>parent</artifactId><version>1</version>"
    model = "<project><modelVersion>4.0.0</modelVersion>{}<packaging>pom</packaging></project>"
    (folder / "g/parent/1").mkdir(parents=True)
    (folder / "g/parent/1/parent-1.pom").write_text(model.format(coordinates))
    repository = f"<repositories><repository><id>central</id><url>http://{host}</url></repository></repositories>"
    child = f"<parent>{coordinates}<relativePath/></parent><artifactId>child</artifactId>{repository}"
    (project.work / "pom.xml").write_text(model.format(child))
    (project.work / "settings.xml").write_text("<settings/>")
    lines = [
        f"git clone -q http://{host}/lib.git /tmp/lib",
        f"{PYTHON} -m pip --isolated download --retries 0 --no-deps -d /tmp --index-url http://{host} lib",
        "mvn -B -q -U -gs settings.xml validate",
    ]
    for line in lines:
        refused = project.attempt("sandbox", "--", "sh", "-c", line)
        check(refused.returncode != 0 and f"refused a connection to {host}" in refused.stderr, f"{line}: {refused}")
    # With no port the sandbox's own loopback does not lead there, and only the proxy does.
    project.configure(sandbox={"hosts": ["127.0.0.1"]})
    all_work(project, AUTO, *lines)


def commits(project: Project) -> None:
    (project.work / ".env").write_text("A=1")
    project.configure(permissions={"deny": [{"kind": "read", "path": ".env"}]})
    before = project.shell("find . -not -path './.git/objects/*' | sort")
    all_work(project, AUTO, "git add -A && git commit -qm Second")
    check(project.shell("git log -1 --name-only --format=%an").split() == ["Tester", "tracked"], "a wrong commit")
    check(project.shell("find . -not -path './.git/objects/*' | sort") == before, "the sandbox has left files")

    flags = [*AUTO, "--worktree", "--name", "task"]
    all_work(project, flags, "echo new >new && git add new && git commit -qm Third 2>&1 | (! grep .)")
    check(project.shell("git log -1 --format=%s task").strip() == "Third", "the worktree's commit is missing")


def shares_one_sandbox(project: Project) -> None:
    """A server that one command leaves running answers the next, the agent, and the user on the worktree's port."""
    serve = f"({PYTHON} -m http.server --bind 127.0.0.1 $REINS_PORT >/dev/null 2>&1 & echo $! >/tmp/pid)"
    fetch = "curl -fs --retry 50 --retry-delay 1 --retry-all-errors localhost:$REINS_PORT/tracked"
    steps = [["self", serve], ["terminal", fetch], ["terminal", "kill -0 $(cat /tmp/pid) && echo $REINS_PORT >port"]]
    project.reins("start", "--name", "server", "--worktree", *AUTO, json.dumps(steps), "--", *AGENT)
    project.reins("wait", "--timeout", "60", "server")
    (row,) = json.loads(project.reins("ps", "--json"))
    check(row["sandbox"], "ps does not say that it is confined")
    port = (Path(row["cwd"]) / "port").read_text().strip()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://127.0.0.1:{port}/tracked") as page:
        check(page.read() == b"one\n", "the page is not the worktree's")


def confines_set_up_and_check(project: Project) -> None:
    line = f'touch made && cat "$REINS_ORIGIN/tracked" && ! cat {project.home}/.gitconfig'
    tasks = [
        {"id": "a", "prompt": "[]", "setup": line, "check": "true"},
        {"id": "b", "prompt": "[]", "check": f"! cat {project.home}/.gitconfig"},
    ]
    (project.scratch / "tasks.jsonl").write_text("\n".join(map(json.dumps, tasks)))
    for mode, wanted in (("auto", [None, None]), ("all", ["setup_failed", "check_failed"])):
        done = project.attempt("batch", str(project.scratch / "tasks.jsonl"), "--approve", mode, "--", *AGENT)
        errors = [(json.loads(result).get("error") or {}).get("code") for result in done.stdout.splitlines()]
        check(errors == wanted, f"with {mode}: {done.stdout}{done.stderr}")


def fails_closed(project: Project) -> None:
    program = project.scratch / "bin/bwrap"
    program.parent.mkdir()
    program.write_text("#!/bin/sh\necho 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2\nexit 1\n")
    program.chmod(0o755)
    project.env["PATH"] = f"{program.parent}:{project.env['PATH']}"
    done = project.attempt("run", *AUTO, json.dumps([["self", "touch ran"]]), "--", *AGENT)
    check(done.returncode != 0 and "apparmor_parser" in done.stderr, f"no remedy: {done.stderr}")
    check(sorted(file.name for file in project.work.iterdir()) == [".git", "tracked"], "the workspace has changed")
    check("apparmor_parser" in project.attempt("doctor").stdout, "doctor gives no remedy")
