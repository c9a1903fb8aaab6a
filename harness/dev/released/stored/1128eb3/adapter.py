"""A parser for agent screens, transcripts and streams, behind the agent-compat adapter protocol. Needs only Python 3.

    agent-compat score --adapter "python3 adapter.py"

Replace the bodies of `screen`, `transcript` and `stream` with calls to your own code.
"""

import json
import re
import sys

DIALOG = re.compile(r"esc to (cancel|close|go back)|enter to (confirm|select|submit)|to submit answer", re.I)
PROMPT = re.compile(r"^[›❯](\s|$)", re.M)


def hello(params):
    return {"name": "example-parser", "version": "1.0.0", "methods": ["screen", "transcript", "stream"]}


def screen(params):
    """Knows only idle, working and blocked, as many tools do."""
    text = params["text"]
    footer = "\n".join(text.strip().splitlines()[-3:])
    if DIALOG.search(footer):
        return {"state": "blocked"}
    if "esc to interrupt" in text:
        return {"state": "working"}
    return {"state": "idle" if PROMPT.search(text) else "unknown"}


def transcript(params):
    """Reads the start and end of each turn in a Codex rollout. It abstains on any other agent."""
    if params["agent"] != "codex":
        return None
    turns = []
    for record in params["records"]:
        event = record["payload"] if isinstance(record, dict) and record.get("type") == "event_msg" else {}
        if event.get("type") == "task_started":
            turns.append({"status": "running", "finalText": None})
        elif event.get("type") == "task_complete" and turns:
            status = "failed" if event.get("error") else "completed"
            turns[-1].update(status=status, finalText=event.get("last_agent_message"))
        elif event.get("type") == "turn_aborted" and turns:
            turns[-1]["status"] = "interrupted"
    return {"turns": turns}


def stream(params):
    """Reads how each turn of `claude -p` ended. A failed turn's `subtype` is "success" too."""
    if params["agent"] != "claude":
        return None
    turns = []
    for record in params["records"]:
        for line in record if isinstance(record, list) else [record]:
            if isinstance(line, dict) and line.get("type") == "result":
                stopped = line.get("terminal_reason", "").startswith("aborted")
                status = "interrupted" if stopped else "failed" if line["is_error"] else "completed"
                turns.append({"status": status, "finalText": line["result"] if status == "completed" else None})
    return {"turns": turns}


METHODS = {"hello": hello, "screen": screen, "transcript": transcript, "stream": stream}

# Standard output carries replies and nothing else. Print logs to sys.stderr.
for line in sys.stdin.buffer:
    request = json.loads(line)
    result = METHODS[request["method"]](request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
