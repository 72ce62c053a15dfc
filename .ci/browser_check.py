"""Plays the built page in headless Chromium, from a server of its own on the loopback address."""

import hashlib
import io
import math
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Callable

from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.select import Select

SITE = Path(os.environ["SITE"])
MOST_BYTES = 12_000_000

# The page's settings, and the command's flags for the same level.
LEVELS: list[tuple[dict[str, str], str]] = [
    ({"kind": "maze", "size": "4x3", "theme": "garden", "seed": "7"}, "--size 4x3"),
    ({"kind": "hex", "size": "7x6", "theme": "chamber", "seed": "18446744073709551615"}, "--tiling hex --size 7x6"),
    ({"kind": "caves", "size": "28x24", "theme": "cave", "seed": "3"}, "--dungeon --style caves --size 28x24"),
    ({"kind": "keep", "size": "64x64x2", "theme": "keep", "seed": "1"}, "--dungeon --style keep --size 64x64x2"),
]

# Notes each task that holds the page up while its notice says that a level is generated or built.
WATCH = """window.stalls = [];
new PerformanceObserver((list) => stalls.push(...list.getEntries())).observe({entryTypes: ["longtask"]});
window.notices = [];
new MutationObserver(() => {
    const text = document.getElementById("message")?.textContent;
    if (text !== notices.at(-1)?.text) notices.push({text, at: performance.now()});
}).observe(document, {subtree: true, childList: true});"""

COUNT_LOCKS = """window.locks = 0;
const request = Element.prototype.requestPointerLock;
Element.prototype.requestPointerLock = function () { locks++; return request.call(this); };"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def call(function: str) -> Any:
    return page.execute_async_script(f"import('./game.js').then((game) => arguments[0]({function}))")


def state() -> dict[str, Any]:
    return call("JSON.parse(game.state())")


def notice() -> str:
    return page.find_element("id", "message").get_attribute("textContent")


def until(what: str, is_so: Callable[[], Any], seconds: float = 240) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"never came to pass: {what} (the page says {notice()!r})"
        time.sleep(0.2)


def choose(settings: dict[str, str]) -> None:
    """Fills the form in, as a visitor does."""
    for name in ("kind", "theme"):
        Select(page.find_element("name", name)).select_by_value(settings[name])
    for name in ("size", "seed"):
        page.find_element("name", name).clear()
        page.find_element("name", name).send_keys(settings[name])
    page.execute_script("stalls.length = notices.length = 0")
    page.find_element("css selector", "button:not([type])").click()


def check_level(settings: dict[str, str], flags: str) -> None:
    until("the level is ready", lambda: notice() == "" and state()["built"] == 1)
    assert all(f"{name}={value}" in page.current_url for name, value in settings.items()), page.current_url
    native = subprocess.check_output([os.environ["MAZE"], "generate", "--format", "json", "--seed", settings["seed"], *flags.split()], stderr=subprocess.DEVNULL)
    ours, theirs = (hashlib.sha256(it).hexdigest() for it in (call("game.standing_level()").encode(), native))
    assert ours == theirs, f"{settings} is not the command's level"

    shown = Image.new("RGB", (8, 8))

    def colors() -> int:
        """In the middle of the last picture, clear of the form and the minimap."""
        width, height = shown.size
        return len(set(shown.crop((width // 4, height // 4, 5 * width // 8, 3 * height // 4)).getdata()))

    def shows_a_scene() -> bool:
        nonlocal shown
        # The driver waits ten seconds for a picture, and shaders can take longer to compile in software.
        with suppress(TimeoutException):
            shown = Image.open(io.BytesIO(page.get_screenshot_as_png())).convert("RGB")
        return colors() > 1000

    until("the picture shows a scene", shows_a_scene)
    for folder in sys.argv[1:]:
        shown.save(f"{folder}/{settings['kind']}.png")
    stalls, notices = page.execute_script("return [stalls.map((it) => it.toJSON()), notices]")
    began, ready = (next((it["at"] for it in notices if it["text"] == text), 0) for text in ("Generating", ""))
    longest = [max((it["duration"] for it in stalls if a <= it["startTime"] and it["startTime"] + it["duration"] <= b), default=0) for a, b in ((began, ready), (0, math.inf))]
    print(f"{flags}: hash {ours[:12]} is native, {colors()} colours; ready in {ready - began:.0f} ms, its longest task {longest[0]:.0f} ms; with drawing {longest[1]:.0f} ms", flush=True)


def check_play() -> None:
    start, canvas = state()["position"], page.find_element("id", "game")
    page.execute_script(COUNT_LOCKS)
    canvas.click()
    until("the pointer is locked", lambda: page.execute_script("return document.pointerLockElement?.id == 'game'"), 30)
    assert math.dist(start, state()["position"]) < 0.2, "the player moved with no key down"
    ActionChains(page).key_down("w").perform()
    until("W moves the player", lambda: math.dist(start, state()["position"]) > 1, 60)
    ActionChains(page).key_up("w").perform()
    facing = state()["facing"]
    ActionChains(page).move_by_offset(40, 0).move_by_offset(120, 0).perform()
    until("the mouse turns the view", lambda: math.dist(facing, state()["facing"]) > 0.1, 30)
    assert page.execute_script("return locks") == 1, "one click asked for the pointer again, which would undo Esc"
    page.execute_script("document.exitPointerLock()")
    until("the pointer is free", lambda: page.execute_script("return !document.pointerLockElement"), 30)
    assert not state()["won"]
    page.find_element("id", "autopilot").click()
    until("the autopilot reaches the exit", lambda: state()["won"])
    page.find_element("id", "autopilot").click()
    print("a click locks the pointer, a key moves the player, the mouse turns it, and the autopilot reaches the exit", flush=True)


def check_refusals() -> None:
    for size, cause in [("<b>x</b>", "<b>x</b>"), ("9000x9000", "at most")]:
        choose({**LEVELS[0][0], "size": size})
        until(f"the size {size} is refused", lambda: cause in notice(), 60)
    print("bad settings are refused with their cause", flush=True)


size = sum(it.stat().st_size for it in SITE.iterdir())
print(f"the page is {size} bytes")
assert size < MOST_BYTES
server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=str(SITE)))
threading.Thread(target=server.serve_forever, daemon=True).start()
options = webdriver.ChromeOptions()
for flag in "--headless --no-sandbox --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=1000,640".split():
    options.add_argument(flag)
options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as page:
    try:
        page.set_script_timeout(120)
        page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH})
        page.get(f"http://127.0.0.1:{server.server_port}/?" + "&".join(map("=".join, LEVELS[0][0].items())))
        check_level(*LEVELS[0])
        check_play()
        check_refusals()
        for level in LEVELS[1:]:
            choose(level[0])
            check_level(*level)
    finally:
        errors = [it["message"] for it in page.get_log("browser")]
        print(*errors, sep="\n", end="", file=sys.stderr)
    assert not errors, "the console has errors"
