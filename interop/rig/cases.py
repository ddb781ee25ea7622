"""Ways in which real agents depart from the happy path, each with what a client must do about it."""

import os
import subprocess
import sys
import time
from pathlib import Path

from case import case, cue, must_die, passed, scratch
from wire import SESSION, Agent, check, chosen, chunk, line, permission, update

ASK = "session/request_permission"

# Framing


@case()
def plain_turn(agent: Agent) -> None:
    agent.open()


@case()
def chatter_on_stdout(agent: Agent) -> None:
    agent.write(b"warming cache, one moment\n\n\x1b]0;agent\x07\n")
    agent.open()
    agent.write(b"[debug] thinking\n")


@case()
def json_that_is_not_a_message(agent: Agent) -> None:
    request = agent.expect("initialize")
    agent.write(b'"booting"\n42\n' + line({"id": request["id"], "level": "debug"}))
    agent.answer(request, {"protocolVersion": 1})
    agent.new_session()
    agent.await_prompt()


@case(prints="ñ森🦉", locale="C")
def characters_split_across_reads(agent: Agent) -> None:
    agent.open()
    for byte in chunk("ñ森🦉"):
        agent.write(bytes([byte]))
        time.sleep(0.001)


@case()
def frame_of_40_mib(agent: Agent) -> None:
    agent.open()
    agent.write(
        update({"sessionUpdate": "tool_call", "toolCallId": "t1", "title": "cat", "rawOutput": "z" * (40 << 20)})
    )


@case()
def flood_on_stderr(agent: Agent) -> None:
    sys.stderr.write("log line\n" * 500_000)
    agent.open()


# Ids and order


@case()
def string_ids_and_ids_like_ours(agent: Agent) -> None:
    agent.open()
    for request_id in ["ask-7f", "3", agent.prompt["id"]]:
        check(chosen(agent.reply_to(agent.ask(ASK, request_id, **permission()))) == "yes", f"id {request_id!r}")


@case()
def update_before_the_session_exists(agent: Agent) -> None:
    agent.initialize()
    request = agent.expect("session/new")
    agent.write(update({"sessionUpdate": "available_commands_update", "availableCommands": []}))
    agent.answer(request, {"sessionId": SESSION})
    agent.await_prompt()


@case(prints="The total is 17.")
def text_after_the_turn_ended(agent: Agent) -> None:
    agent.open()
    agent.say("The total is ")
    agent.end()
    time.sleep(0.02)
    agent.say("17.")


@case(prints="".join(f"{n} " for n in range(5000)).strip())
def chunks_keep_their_order(agent: Agent) -> None:
    agent.open()
    agent.write(b"".join(chunk(f"{n} ") for n in range(5000)))


# Shapes


@case()
def unknown_kinds(agent: Agent) -> None:
    agent.open()
    agent.write(update({"sessionUpdate": "weather_update", "sky": "grey"}))
    agent.write(update({"sessionUpdate": "tool_call", "toolCallId": "t1", "title": "x", "kind": "teleport"}))
    agent.write(line({"method": "_acme/progress", "params": [1, 2]}))


@case()
def nulls_and_unannounced_tool_calls(agent: Agent) -> None:
    agent.open()
    nulls = dict.fromkeys(["title", "content", "locations", "rawInput", "status"])
    agent.write(update({"sessionUpdate": "tool_call_update", "toolCallId": "never-seen", **nulls}))


@case()
def unknown_request_gets_an_answer(agent: Agent) -> None:
    agent.open()
    check(agent.call("acme/ponder").get("error", {}).get("code") == -32601, "expected error -32601")


# Permissions


@case()
def parallel_asks_for_one_tool_call(agent: Agent) -> None:
    agent.open()
    asked = {agent.ask(ASK, **permission()) for _ in range(3)}
    replies = [agent.read() for _ in asked]
    check({r.get("id") for r in replies} == asked and all(chosen(r) == "yes" for r in replies), f"replies: {replies}")


@case()
def option_is_chosen_by_kind(agent: Agent) -> None:
    agent.open()
    options = permission(("allow", "reject_once"), ("k1", "allow_always"), ("k2", "allow_once"))
    check((choice := chosen(agent.call(ASK, **options))) == "k2", f"chose {choice}, not the allow_once option")


# Files


@case()
def missing_file_is_not_found(agent: Agent) -> None:
    agent.open()
    reply = agent.call("fs/read_text_file", path=f"{agent.cwd}/absent.txt")
    check(reply.get("error", {}).get("code") == -32002, f"expected error -32002: {reply}")


@case()
def line_ranges_are_exact_substrings(agent: Agent) -> None:
    agent.open()
    path = Path(agent.cwd, "lines.txt")
    path.write_bytes(b"a\r\nb\r\nc")
    for window, expected in [
        ({"line": 1, "limit": 1}, "a\r\n"),
        ({"limit": 2}, "a\r\nb\r\n"),
        ({"line": 3}, "c"),
        ({"line": 9}, ""),
    ]:
        got = agent.result("fs/read_text_file", path=str(path), **window)["content"]
        check(got == expected, f"{window} gave {got!r}, not {expected!r}")


@case()
def write_creates_parents(agent: Agent) -> None:
    agent.open()
    path = Path(agent.cwd, "new/deep/f.txt")
    agent.result("fs/write_text_file", path=str(path), content="x\r\n")
    check(path.read_bytes() == b"x\r\n", "bytes differ")


@case()
def paths_stay_in_the_workspace(agent: Agent) -> None:
    agent.open()
    outside = scratch() / "outside.txt"
    outside.write_text("private")
    Path(agent.cwd, "link").symlink_to(outside)
    for path in [str(outside), f"{agent.cwd}/../outside.txt", f"{agent.cwd}/link"]:
        check("error" in agent.call("fs/read_text_file", path=path), f"read {path}")


# Terminals


@case()
def shell_line_as_command(agent: Agent) -> None:
    agent.open()
    check((got := agent.run("printf one && printf two")["output"]) == "onetwo", f"output {got!r}")
    check((got := agent.run("printf", "%s", "$HOME; x")["output"]) == "$HOME; x", f"args went through a shell: {got!r}")


@case()
def kill_while_waiting(agent: Agent) -> None:
    agent.open()
    terminal = agent.result("terminal/create", command="sleep", args=["60"])
    waiting = {agent.ask("terminal/wait_for_exit", **terminal), agent.ask("terminal/kill", **terminal)}
    replies = [agent.read() for _ in waiting]
    check({r.get("id") for r in replies} == waiting and all("error" not in r for r in replies), f"replies: {replies}")


@case()
def output_limit_cuts_at_a_character(agent: Agent) -> None:
    agent.open()
    got = agent.run("printf", "%s", "森" * 10, outputByteLimit=10)
    check(got["output"] == "森" * 3 and got["truncated"], f"got {got}")


# Life and death


@case(fails_with="out of memory in tokenizer", prints="")
def agent_dies_mid_turn(agent: Agent) -> None:
    agent.open()
    agent.say("half an ans")
    passed()
    print("fatal: out of memory in tokenizer", file=sys.stderr, flush=True)
    os._exit(9)


@case(fails_with="allowance used up", prints="")
def cause_hidden_in_error_data(agent: Agent) -> None:
    agent.open()
    agent.fail(agent.prompt, -32603, "Internal error", data={"details": "allowance used up"})
    agent.prompt = {}


@case()
def stubborn_child_is_stopped(agent: Agent) -> None:
    child = subprocess.Popen(["sh", "-c", "trap '' TERM HUP; exec sleep 60"], stdin=subprocess.DEVNULL)
    must_die(child.pid)
    agent.open()


@case(interrupt=True, fails_with="", prints="")
def interrupt_cancels_the_turn(agent: Agent) -> None:
    must_die(os.getpid())
    agent.open()
    agent.say("working")
    cue()
    agent.expect("session/cancel")
    passed()
    agent.end("cancelled")


@case()
def listed_login_is_not_required(agent: Agent) -> None:
    agent.initialize(authMethods=[{"id": "web", "name": "Web"}, {"id": "x", "name": "X", "type": "hologram"}])
    request = agent.read()
    check(request.get("method") == "session/new", f"sent {request.get('method')} before trying session/new")
    agent.answer(request, {"sessionId": SESSION})
    agent.await_prompt()
