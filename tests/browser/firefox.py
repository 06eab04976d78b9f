"""The system's Firefox over WebDriver BiDi. Playwright drives only its own patched build."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from rigs.processes import eventually
from tests.core.exports.tools import lacking, python_module


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=120))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        reply = self._send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def press(self, key):
        code = {"Enter": "\ue007", "Escape": "\ue00c"}.get(key, key)
        strokes = [{"type": kind, "value": code} for kind in ("keyDown", "keyUp")]
        actions = [{"type": "key", "id": "keyboard", "actions": strokes}]
        self._send("input.performActions", context=self._context, actions=actions)


@contextmanager
def run_firefox(profile):
    names = ("firefox-esr", "firefox")
    program = next(filter(None, map(shutil.which, names)), None) or lacking("needs Firefox on PATH")
    connect = python_module("websockets.sync.client").connect
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # no calls home
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = profile / "WebDriverBiDiServer.json"
            server = json.loads(eventually(lambda: address.exists() and address.read_text()))
            url = f"ws://{server['ws_host']}:{server['ws_port']}/session"
            with connect(url, proxy=None, open_timeout=120) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
