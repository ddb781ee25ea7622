"""Takes input and asks questions in the words that Aider uses without fancy input. It has no line editor."""

import sys
import time

prompt = "> "


def confirm(question: str, subject: str, more: str = "") -> None:
    print("\n" + subject)
    print("answered", input(f"{question} (Y)es/(N)o{more} [Yes]: "))


print("Pair v1")
confirm("Add .aider* to .gitignore (recommended)?", "Some files are Aider's own.")
while True:
    print()
    try:
        text = input(prompt)
        if text[:1] == "{" and text[1:].isalnum():
            open("block", "w").close()
            text = "\n".join(iter(lambda: input(prompt), text[1:] + "}"))
    except KeyboardInterrupt:
        print("\n\n^C again to exit")
        continue
    print()
    if text == "/ask":
        prompt = "ask multi> "
    elif text == "work":
        confirm("Create new file?", "src/new.py")
        confirm("Run shell commands?", "rm -r build\n           \nmake       ", "/(S)kip all/(D)on't ask again")
    elif text == "quote":
        for piece in ("\r#= Waiting", "\r=# Waiting", "\r          \r", "> ", "a quote\n", "x -> ", "y\n"):
            sys.stdout.write(piece)
            sys.stdout.flush()
            time.sleep(0.05)
    else:
        print(len(text), ascii(text[:40]))
