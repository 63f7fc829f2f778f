"""A Chromium driven through DevTools alone. Playwright keeps its pages in focus, so they never freeze."""

import json
import subprocess
from contextlib import contextmanager
from functools import partial
from itertools import count

from tests.support.browser import CHROMIUM, QUIET
from tests.support.programs import need
from tests.support.waiting import wait_for


class Tab:
    def __init__(self, send, url):
        target = send(None, "Target.createTarget", url=url, newWindow=True)["targetId"]
        self.send = partial(
            send, send(None, "Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        )
        wait_for(lambda: self.evaluate("location.href") == url, "the page")

    def evaluate(self, script):
        return self.send("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def freeze(self, frozen=True):
        self.send("Page.setWebLifecycleState", state="frozen" if frozen else "active")


@contextmanager
def bare_chromium(profile):
    """Gives a function that opens a tab. Chromium reads commands on file 3, and answers on file 4."""
    options = ["--headless", "--no-sandbox", "--remote-debugging-pipe", f"--user-data-dir={profile}", *QUIET]
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", need(*CHROMIUM), *options]
    ids = count(1)

    def send(session, method, **params):
        asked = {"id": next(ids), "method": method, "params": params} | (
            {"sessionId": session} if session else {}
        )
        process.stdin.write(json.dumps(asked).encode() + b"\0")
        process.stdin.flush()
        while True:
            text = b""
            while (byte := process.stdout.read(1)) != b"\0":
                assert byte, "Chromium has ended."
                text += byte
            if (answer := json.loads(text)).get("id") == asked["id"]:
                assert "error" not in answer, answer
                return answer["result"]

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield partial(Tab, send)
        finally:
            process.terminate()
