"""A small tool that asks Codex CLI a question: `python3 ask.py terminal|headless PROMPT`."""

import json
import subprocess
import sys
import time


def tmux(*args):
    return subprocess.run(["tmux", "-u", *args], check=True, capture_output=True, text=True).stdout


def wait_for(pane, what, find, seconds):
    """Waits until `find` gives something for the pane's rows."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        rows = [row for row in tmux("capture-pane", "-p", "-t", pane).splitlines() if row.strip()]
        if found := rows and find(rows):
            return found
        time.sleep(0.1)
    raise TimeoutError(f"Codex did not {what} within {seconds} s")


def is_ready(rows):
    """Codex takes input once its status line, such as `gpt-6 default · ~/project`, ends the screen."""
    return rows[-1].strip().lower().startswith("gpt-")


def reply_in(rows):
    """The reply is the bullet under the prompt."""
    for above, row in zip(rows, rows[1:]):
        if above.startswith("› ") and row.startswith("• ") and "to interrupt" not in row:
            return row[2:]


def terminal(prompt):
    pane = tmux("new-session", "-d", "-x", "100", "-y", "30", "-P", "-F", "#{pane_id}", "codex").strip()
    try:
        wait_for(pane, "get ready", is_ready, 10)
        tmux("set-buffer", prompt, ";", "paste-buffer", "-p", "-t", pane, ";", "send-keys", "-t", pane, "Enter")
        return wait_for(pane, "reply", reply_in, 30)
    finally:
        tmux("kill-pane", "-t", pane)


def headless(prompt):
    command = ["codex", "exec", "--json", "--skip-git-repo-check", prompt]
    output = subprocess.run(command, check=True, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    items = [json.loads(line).get("item", {}) for line in output.splitlines()]
    return [item["text"] for item in items if item.get("type") == "agent_message"][-1]


if __name__ == "__main__":
    print({"terminal": terminal, "headless": headless}[sys.argv[1]](sys.argv[2]))
