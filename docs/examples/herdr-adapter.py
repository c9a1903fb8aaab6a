"""Herdr's own detector, behind the agent-compat adapter protocol. Needs `herdr` 0.8 on PATH, and no server.

    agent-compat score --adapter "python3 herdr-adapter.py"
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile

HERDR = shutil.which("herdr") or sys.exit("There is no herdr on PATH.")


def herdr(*args, screen=""):
    """Runs in an empty home, so that Herdr uses the rules that it shipped with and none of yours."""
    with tempfile.TemporaryDirectory() as home:
        with open(os.path.join(home, "screen.txt"), "w", encoding="utf-8") as file:
            file.write(screen)
        env = {"HOME": home, "HERDR_SOCKET_PATH": os.path.join(home, "none.sock")}
        return subprocess.check_output([HERDR, *args], cwd=home, env=env, stdin=subprocess.DEVNULL).decode()


def hello(params):
    return {"name": "herdr", "version": herdr("--version").split()[-1], "methods": ["screen"]}


def screen(params):
    text = params["text"].rstrip("\n") + "\n"
    verdict = json.loads(herdr("agent", "explain", "--file", "screen.txt", "--agent", params["agent"], "--json", screen=text))
    # On such a screen Herdr keeps the state that it had, of which one frame knows nothing.
    return {"state": "unknown" if verdict["skip_state_update"] else verdict["state"]}


for line in sys.stdin.buffer:
    request = json.loads(line)
    result = {"hello": hello, "screen": screen}[request["method"]](request["params"])
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
