"""Safari's engine: WebKitGTK over WebDriver, on a screen of its own.

Playwright drives only its own patched build, which Debian does not have.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx
from PIL import ImageGrab

from rigs.processes import eventually
from tests.core.exports.tools import lacking

KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "ArrowRight": "\ue014"}
# The first thing that can be pressed or filled in, and that bears this text or label.
CONTROL = """
const within = document.querySelector("dialog[open]") ?? document;
const controls = [...within.querySelectorAll("a, button, summary, label, [aria-label]")];
const words = (control) => {
  const copy = control.cloneNode(true);
  for (const hint of copy.querySelectorAll("[aria-hidden]")) hint.remove();
  return control.getAttribute("aria-label") ?? copy.textContent.trim();
};
const isUsable = (control) =>
  control.getClientRects().length && !control.matches(":disabled, [aria-disabled=true]");
const found = controls.find((control) => isUsable(control) && words(control) === arguments[0]);
found?.scrollIntoView({block: "center"});
return found?.control ?? found;
"""
KEEP_FAULTS = """
window.faults ??= [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
"""


class WebKit:
    def __init__(self, http, display):
        self._http, self._display, self._session = http, display, ""
        self._session = "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, command, method="POST", **body):
        url = f"/session{self._session}{command}"
        reply = self._http.request(method, url, json=body if method == "POST" else None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def _run(self, script, *arguments):
        return self._send("/execute/sync", script=script, args=arguments)

    def _act(self, **source):
        self._send("/actions", actions=[{"id": source["type"], **source}])

    def _element(self, script, argument):
        found = eventually(lambda: self._run(script, argument), 60)
        return "/element/" + next(iter(found.values()))

    def open(self, url):
        self._send("/url", url=url)
        self._run(KEEP_FAULTS)

    def go(self, where):
        """`back` or `refresh`. A script that runs while a page is left may never return."""
        self._send(f"/{where}")
        self._run(KEEP_FAULTS)

    def resize(self, width, height):
        self._send("/window/rect", width=width, height=height)

    def evaluate(self, expression):
        return self._run(f"return {expression}")

    def wait_for(self, text):
        """Until the page shows `text`. Fails on a script error since the page was opened."""
        with suppress(AssertionError):
            eventually(lambda: text in self.evaluate("document.body.innerText"), 60)
        assert not self.evaluate("window.faults")
        assert text in self.evaluate("document.body.innerText")

    def click(self, name):
        """Waits for a link, a button or a tick box with exactly this text or label."""
        self._send(self._element(CONTROL, name) + "/click")

    def click_at(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act(type="pointer", actions=[move, *presses])

    def fill(self, label, text):
        self._send(self._element(CONTROL, label) + "/value", text=text)

    def upload(self, selector, path):
        field = self._element("return document.querySelector(arguments[0])", selector)
        self._send(field + "/value", text=str(path))

    def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        self._act(type="key", actions=strokes)

    def screenshot(self, path):
        ImageGrab.grab(xdisplay=self._display).save(path)  # WebDriver's own needs compositing

    def close(self):
        self._send("", "DELETE")


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def run_webkit(home):
    """`home` is a folder for the browser's files."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        lacking("needs WebKitWebDriver and Xvfb on PATH (Debian: webkit2gtk-driver, xvfb)")
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with _running(screen, stdout=subprocess.PIPE) as xvfb:
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU to composite on
        }
        with (
            _running(["WebKitWebDriver", f"--port={port}"], env=environment),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http,
        ):
            eventually(lambda: _answers(http))
            browser = WebKit(http, environment["DISPLAY"])
            try:
                yield browser
            finally:
                browser.close()


def _answers(http):
    with suppress(httpx.TransportError):
        return http.get("/status").is_success
