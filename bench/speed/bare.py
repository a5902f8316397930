"""The floors that Remit is timed against.

bare.py subject                 answers each step with its arguments
bare.py send BUNDLE COMMAND     sends a bundle's messages and parses the answers, judging nothing
"""

import json
import subprocess
import sys


def subject() -> None:
    declaration = {"name": "echo", "version": "1", "claims": ["all"]}
    for line in sys.stdin.buffer:
        message = json.loads(line)
        result = declaration if message["type"] == "hello" else message.get("args")
        sys.stdout.buffer.write(
            json.dumps({"seq": message["seq"], "result": result}).encode() + b"\n"
        )
        sys.stdout.buffer.flush()


def send(path: str, command: str) -> None:
    with open(path, "rb") as file:
        bundle = json.load(file)
    settings = bundle["profiles"][0]["settings"]
    messages = [{"type": "hello", "profile": settings, "claims": []}]
    for case in bundle["cases"]:
        messages.append({"type": "begin", "world": bundle["worlds"][case["world"]]})
        steps = (bundle["steps"][index] for index in case["steps"])
        messages += [{"type": "step", "op": step["op"], "args": step["args"]} for step in steps]
        messages.append({"type": "end"})
    with subprocess.Popen(
        command, shell=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdin and child.stdout
        for seq, message in enumerate(messages):
            message["seq"] = seq
            child.stdin.write(json.dumps(message).encode() + b"\n")
            child.stdin.flush()
            assert "result" in json.loads(child.stdout.readline())


if __name__ == "__main__":
    {"subject": subject, "send": send}[sys.argv[1]](*sys.argv[2:])
