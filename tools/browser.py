"""Tests the page that `lowgo explain --html` writes, in headless Chromium."""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import LOWGO, ROOT

PANES = ("source", "lowered", "llvm", "assembly")
CHROMIUM_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",
)
ALARMS = ("Runtime.exceptionThrown", "Page.javascriptDialogOpening", "Log.entryAdded")


class Browser:
    """One tab, driven by the DevTools protocol. Chromium speaks that on descriptors 3 and 4."""

    def __init__(self, profile: Path) -> None:
        command = [shutil.which("chromium") or "chromium", *CHROMIUM_FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")
        self.process = subprocess.Popen(
            ["timeout", "600", "sh", "-c", 'exec "$@" 3<&0 4>&1 0<&- 1>&2', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.unread = b""
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call(
            "Emulation.setDeviceMetricsOverride", width=1600, height=760, deviceScaleFactor=1, mobile=False
        )

    def receive(self) -> Any:
        """The next message. A script error, a dialog or a network request fails the test."""
        assert self.process.stdout
        while b"\0" not in self.unread:
            more = self.process.stdout.read(1 << 16)
            assert more, "Chromium has ended"
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        assert "error" not in message and message.get("method") not in ALARMS, message
        if message.get("method") == "Network.requestWillBeSent":
            assert message["params"]["request"]["url"].startswith(("file:", "data:")), message
        return message

    def call(self, method: str, **params: object) -> Any:
        assert self.process.stdin
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def open(self, page: Path, scheme: str = "light") -> None:
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Page.navigate", url=page.as_uri())
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def text(self, selector: str) -> str:
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return str(self.evaluate(f"{elements}.map((each) => each.textContent).join('\\n')"))

    def press(self, *keys: str) -> None:
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=key if len(key) == 1 else "")
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def click(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()


def lowgo(*arguments: object) -> None:
    subprocess.run([LOWGO, *map(str, arguments)], cwd=ROOT, check=True, capture_output=True)


def test_small_program(browser: Browser, scratch: Path, pictures: Path) -> None:
    page, counts, program = scratch / "small.html", scratch / "counts.json", "examples/select_stats.go"
    lowgo("run", "--stats-file", counts, program)
    lowgo("explain", "--stats-file", counts, "--html", page, program)
    backgrounds = set()
    for scheme in ("dark", "light"):
        browser.open(page, scheme)
        browser.screenshot(pictures / f"{scheme}.png")
        backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    for pane in PANES:
        assert "selectgo" in browser.text(f"#{pane} .marked"), pane
    assert "100 from the buffer" in browser.text("#detail")

    browser.press("n")
    assert "it is in a loop" in browser.text("#detail")
    assert "for {" in browser.text("#source .blamed")
    browser.press("1", "ArrowUp")
    assert "total += job" in browser.text("#source .marked")
    assert "total + job" in browser.text("#lowered .marked")
    browser.click("#lowered-0")
    assert "func drain" in browser.text("#source .marked")
    browser.press("/", *"deferproc")
    assert browser.text("#tally") == "1 of 2 sites"
    browser.click("#isOptimized")
    assert "@lowgo_deferproc(" in browser.text("#llvm .marked")
    browser.click("#theme")
    assert browser.evaluate("getComputedStyle(document.body).colorScheme") == "dark"


def test_hostile_source(browser: Browser, scratch: Path, pictures: Path) -> None:
    subprocess.run([sys.executable, ROOT / "test/inspect/Inputs/hostile.py", scratch], check=True)
    page = scratch / "hostile.html"
    lowgo("explain", "--allocations", "--html", page, *scratch.glob("*.go"))
    browser.open(page)
    browser.press("/", *"deferproc")
    browser.screenshot(pictures / "hostile.png")
    assert "</script><script>alert(1)</script>" in browser.text("#source .marked")
    assert "\\u202e" in browser.text("#source .marked")
    assert browser.evaluate("document.querySelectorAll('img, b, i').length") == 0


def test_large_package(browser: Browser, scratch: Path, pictures: Path) -> None:
    page = scratch / "http.html"
    lowgo("explain", "--html", page, "net/http")
    browser.open(page)
    load = browser.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
    slowest = browser.evaluate("""Math.max(...listed.map((entry, position) => {
        const start = performance.now();
        chooseEntry(position);
        document.body.getBoundingClientRect();
        return performance.now() - start;
    }))""")
    browser.press("/", *"getConn selectgo")
    assert "selectgo" in browser.text("#assembly .marked")
    browser.screenshot(pictures / "http.png")
    print(f"net/http: {page.stat().st_size >> 20} MB, loads in {load:.0f} ms, slowest site {slowest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="keep pictures of the pages there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        pictures = options.screenshots or scratch
        pictures.mkdir(parents=True, exist_ok=True)
        browser = Browser(scratch / "profile")
        try:
            for test in (test_small_program, test_hostile_source, test_large_package):
                test(browser, scratch, pictures)
                print("passed:", test.__name__)
        finally:
            browser.close()


if __name__ == "__main__":
    main()
