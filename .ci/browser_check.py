"""Plays the built page in headless Chromium, from a server of its own on the loopback address."""

import hashlib
import io
import math
import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Callable
from urllib.parse import urlencode

from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

SITE = Path(os.environ["SITE"])
MOST_BYTES = 12_000_000
# The colour of the player's arrow on the map.
ARROW = (89, 217, 255)

# The page's settings, and the command's flags for the same level.
LEVELS: list[tuple[dict[str, str], str]] = [
    ({"kind": "maze", "size": "4x3", "theme": "garden", "seed": "7"}, "--size 4x3"),
    ({"kind": "hex", "size": "7x6", "theme": "chamber", "seed": "18446744073709551615"}, "--tiling hex --size 7x6"),
    ({"kind": "caves", "size": "28x24", "theme": "cave", "seed": "3"}, "--dungeon --style caves --furnish --terrain --size 28x24"),
    ({"kind": "keep", "size": "64x64x2", "theme": "keep", "seed": "1"}, "--dungeon --style keep --furnish --terrain --size 64x64x2"),
]
SMALL = LEVELS[0][0]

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


class Host(SimpleHTTPRequestHandler):
    """Serves the page, and holds the wasm back while `slow` is locked."""

    slow: threading.Lock = threading.Lock()

    def do_GET(self) -> None:
        if "wasm" in self.path:
            with self.slow:
                pass
        with suppress(ConnectionError):
            super().do_GET()

    def log_message(self, *_: Any) -> None:
        pass


def call(function: str) -> Any:
    return page.execute_async_script(f"import('./game.js').then((game) => arguments[0]({function}))")


def state() -> dict[str, Any]:
    return call("JSON.parse(game.state())")


def notice() -> str:
    return page.find_element("id", "message").get_attribute("textContent")


def field(name: str) -> WebElement:
    return page.find_element("name", name)


def focus() -> str:
    return page.execute_script("return document.activeElement.name || document.activeElement.id")


def is_ready() -> bool:
    return notice() == "" and state()["built"] == 1


def pass_frames(count: int = 5) -> None:
    for _ in range(count):
        page.execute_async_script("requestAnimationFrame(arguments[0])")


def screenshot() -> Image.Image:
    # The driver waits ten seconds for a picture, and shaders can take longer to compile in software.
    with suppress(TimeoutException):
        return Image.open(io.BytesIO(page.get_screenshot_as_png())).convert("RGB")
    return Image.new("RGB", (8, 8))


def keep(picture: Image.Image, name: str) -> None:
    for folder in sys.argv[1:]:
        picture.save(f"{folder}/{name}.png")


def arrow_area() -> int:
    """In pixels. The arrow grows with the map."""
    return sum(count for count, color in screenshot().getcolors(1 << 24) if math.dist(color, ARROW) < 4)


def until(what: str, is_so: Callable[[], Any], seconds: float = 240) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, f"never came to pass: {what} (the page says {notice()!r})"
        time.sleep(0.2)


def visit(settings: dict[str, str]) -> None:
    page.get(f"http://127.0.0.1:{server.server_port}/?{urlencode(settings)}")


def play(settings: dict[str, str]) -> None:
    visit(settings)
    until("the level is ready", is_ready)


def enter(name: str, *keys: str) -> None:
    field(name).send_keys(Keys.CONTROL, "a", Keys.NULL, *keys)


def touch(kind: str, *fingers: tuple[float, float]) -> None:
    points = [{"id": id, "x": x, "y": y} for id, (x, y) in enumerate(fingers)]
    page.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def point_in(id: str, across: float = 0.5) -> tuple[float, float]:
    box = page.find_element("id", id).rect
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def tap(id: str) -> None:
    touch("Start", point_in(id))
    touch("End")


def choose(settings: dict[str, str]) -> None:
    """Fills the form in, as a visitor does."""
    for name in ("kind", "theme"):
        Select(field(name)).select_by_value(settings[name])
    for name in ("size", "seed"):
        enter(name, settings[name])
    page.execute_script("stalls.length = notices.length = 0")
    page.find_element("css selector", "button:not([type])").click()


def native_level(settings: dict[str, str], flags: str) -> bytes:
    return subprocess.check_output([os.environ["MAZE"], "generate", "--format", "json", "--seed", settings["seed"], *flags.split()], stderr=subprocess.DEVNULL)


def await_scene(name: str) -> int:
    """Waits until a level is drawn, keeps its picture, and counts its colours."""
    shown = Image.new("RGB", (8, 8))

    def colors() -> int:
        """In the middle of the last picture, clear of the form and the minimap."""
        width, height = shown.size
        return len(set(shown.crop((width // 4, height // 4, 5 * width // 8, 3 * height // 4)).getdata()))

    def shows_a_scene() -> bool:
        nonlocal shown
        shown = screenshot()
        return colors() > 1000

    until("the picture shows a scene", shows_a_scene)
    keep(shown, name)
    return colors()


def check_level(settings: dict[str, str], flags: str) -> None:
    until("the level is ready", is_ready)
    assert all(f"{name}={value}" in page.current_url for name, value in settings.items()), page.current_url
    ours, theirs = (hashlib.sha256(it).hexdigest() for it in (call("game.standing_level()").encode(), native_level(settings, flags)))
    assert ours == theirs, f"{settings} is not the command's level"

    colors = await_scene(settings["kind"])
    stalls, notices = page.execute_script("return [stalls.map((it) => it.toJSON()), notices]")
    began, ready = (next((it["at"] for it in notices if it["text"] == text), 0) for text in ("Generating", ""))
    longest = [max((it["duration"] for it in stalls if a <= it["startTime"] and it["startTime"] + it["duration"] <= b), default=0) for a, b in ((began, ready), (0, math.inf))]
    print(f"{flags}: hash {ours[:12]} is native, {colors} colours; ready in {ready - began:.0f} ms, its longest task {longest[0]:.0f} ms; with drawing {longest[1]:.0f} ms", flush=True)


def check_levels() -> None:
    visit(SMALL)
    check_level(*LEVELS[0])
    for level in LEVELS[1:]:
        choose(level[0])
        check_level(*level)


def check_descent() -> None:
    visit({"seed": "7"})
    until("the first level is ready", lambda: notice() == "The gatehouse")
    assert not field("size").is_displayed(), "the form offers a size that the descent does not take"
    page.find_element("id", "autopilot").click()

    def is_in_the_abbey() -> bool:
        assert not notice().startswith("The game stopped"), notice()
        now = state()
        return now["run"][0] == 1 and now["built"] == 1

    # In software, a small canvas is drawn many times faster.
    page.execute_script("document.getElementById('game').style.cssText += 'max-width: 96px; max-height: 54px'")
    until("the autopilot goes down to the abbey, which has a modelled room", is_in_the_abbey, 1500)
    page.execute_script("Object.assign(document.getElementById('game').style, {maxWidth: '', maxHeight: ''})")
    await_scene("descent")
    assert is_in_the_abbey()
    print("the autopilot goes down from the descent's first level to its second", flush=True)
    choose(SMALL)
    check_level(*LEVELS[0])


def check_play() -> None:
    play(SMALL)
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
    assert notice() == ""
    page.find_element("id", "autopilot").click()
    until("the autopilot reaches the exit", lambda: "You are out" in notice())
    pass_frames(20)
    page.find_element("id", "autopilot").click()
    ActionChains(page).key_down("s").perform()
    until("the notice goes when the player walks back in", lambda: notice() == "", 60)
    ActionChains(page).key_up("s").perform()
    print("a click locks the pointer, a key moves the player, the mouse turns it, and the autopilot reaches the exit", flush=True)


def check_keyboard() -> None:
    play(SMALL)
    assert focus() == "game"
    ActionChains(page).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
    assert focus() == "autopilot", f"Shift+Tab left the focus on {focus()!r}"
    ActionChains(page).key_down(Keys.SHIFT).send_keys(4 * Keys.TAB).key_up(Keys.SHIFT).send_keys(Keys.DOWN).perform()
    until("an arrow key picks the next theme", lambda: "theme=cave" in page.current_url and is_ready())
    assert focus() == "theme", f"the focus left the list for {focus()!r}"
    ActionChains(page).send_keys(Keys.TAB, "8", Keys.ENTER).perform()
    until("Enter builds the level, and hands the focus to the game", lambda: "seed=8" in page.current_url and is_ready() and focus() == "game")
    until("the minimap shows", arrow_area)
    small = arrow_area()
    ActionChains(page).send_keys("m").perform()
    until("M opens the map", lambda: arrow_area() > 4 * small, 60)
    page.find_element("id", "game").click()
    until("the pointer is locked", lambda: page.execute_script("return !!document.pointerLockElement"), 30)
    ActionChains(page).send_keys(Keys.TAB).perform()
    assert focus() != "game", "Tab left the focus on the game"
    until("Tab frees the pointer", lambda: page.execute_script("return !document.pointerLockElement"), 30)
    print("the keyboard gets from the game to the form, through it and back", flush=True)


def check_loading() -> None:
    with Host.slow:
        visit(LEVELS[2][0])
        choose({**SMALL, "seed": "1"})
        page.find_element("id", "autopilot").click()
        page.find_element("id", "another").click()
        assert field("seed").get_attribute("value") != "1", "New seed did nothing"
        enter("seed", SMALL["seed"])
        assert notice() == "Loading"
    until("the level is ready", lambda: notice() != "Loading" and state()["ready"])
    assert page.current_url.endswith(urlencode(SMALL)), f"the choices were lost: {page.current_url}"
    assert call("game.standing_level()").encode() == native_level(*LEVELS[0])
    assert focus() == "seed", f"the focus left the field that was being typed in for {focus()!r}"
    until("the autopilot reaches the exit", lambda: "You are out" in notice())
    print("choices that are made while the game loads are kept", flush=True)


def check_refusals() -> None:
    visit({**SMALL, "kind": "<i>x</i>"})
    until("the kind is refused", lambda: '"<i>x</i>", but must be descent, maze' in notice())
    limit, form = "at most 250000 cells", "COLSxROWS"
    for settings, cause in [
        ({"size": "<b>x</b>"}, '"<b>x</b>", but must be ' + form),
        ({"size": "0x5"}, "at least 1"),
        ({"size": "501x500"}, limit),
        ({"size": "-900x-900"}, form),
        ({"size": "20000x20000"}, limit),
        ({"size": "99999999999x2"}, limit),
        ({"size": "5x251", "kind": "ring"}, "n rings count as"),
        ({"size": "2x2x" + "9" * 40}, limit),
        ({"seed": str(2**64)}, f"from 0 to {2**64 - 1}"),
    ]:
        choose(SMALL | settings)
        until(f"{settings} is refused", lambda: notice().startswith("No level"), 60)
        assert cause in notice(), f"{settings} is refused for the wrong reason: {notice()}"
    print("bad settings are refused with their cause", flush=True)


def check_notices() -> None:
    play(SMALL)
    for remedy, act in [("the size is corrected", lambda: enter("size", "4x3")), ("the visitor plays on", page.find_element("id", "game").click)]:
        enter("size", "big", Keys.ENTER)
        until("the size is refused", lambda: notice().startswith("No level"), 60)
        act()
        until(f"the refusal goes when {remedy}", lambda: not page.find_element("id", "notice").is_displayed(), 30)
    assert page.current_url.endswith(urlencode(SMALL)), f"the address is not that of the level: {page.current_url}"
    print("a refusal goes with its cause", flush=True)


def check_stops() -> None:
    play(SMALL)
    assert_no_errors()
    for script, cause in [
        ("document.getElementById('game').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()", "WebGL context"),
        # What the browser throws when Rust panics.
        ("document.body.append(Object.assign(document.createElement('script'), {text: 'throw new WebAssembly.RuntimeError(`unreachable`)'}))", "crashed"),
    ]:
        page.execute_script(script)
        until(f"the page says {cause!r}", lambda: cause in page.find_element("id", "notice").text, 30)
        page.find_element("id", "restart").click()
        until("the page loads again", lambda: cause not in notice(), 30)
        page.get_log("browser")
        check_level(*LEVELS[0])
    print("a lost context or a crash is reported, and Restart brings the level back", flush=True)


def check_touch() -> None:
    page.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})
    for name, width, height in [("portrait", 360, 640), ("landscape", 667, 340)]:
        page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True})
        play(SMALL)
        page.execute_script(COUNT_LOCKS)
        (x, y), right = point_in("game", 0.25), point_in("game", 0.7)
        start, ahead = state()["position"], state()["facing"]
        touch("Start", (x, y))
        touch("Move", (x, y - 20))
        until("a drag on the left walks forwards", lambda: sum(way * (now - was) for way, now, was in zip(ahead, state()["position"], start)) > 0.2, 30)
        touch("End")
        pass_frames()
        stop = state()["position"]
        pass_frames()
        assert math.dist(stop, state()["position"]) < 0.01, "the player walks on with no finger down"
        assert math.dist(ahead, state()["facing"]) < 0.01, "the joystick turned the view"

        touch("Start", (x, y), right)
        touch("Move", (x, y + 20), (right[0] + 60, right[1] - 30))

        def looks_right_and_up() -> bool:
            facing = state()["facing"]
            return ahead[0] * facing[2] - ahead[2] * facing[0] > 0.2 and facing[1] > 0.1

        until("a second finger looks while the first walks", lambda: looks_right_and_up() and math.dist(stop, state()["position"]) > 0.2, 30)
        keep(screenshot(), name)
        touch("Cancel")

        tap("use")
        until("Use is used once", lambda: state()["uses"] == 1, 30)
        until("the minimap shows", arrow_area)
        small = arrow_area()
        tap("map")
        until("a tap opens the map", lambda: arrow_area() > 4 * small, 60)
        keep(screenshot(), f"{name}_map")
        tap("map")
        until("another closes it", lambda: 0 < arrow_area() < 2 * small, 60)

        tap("autopilot")
        until("a tap starts the autopilot", page.find_element("id", "autopilot").is_selected, 30)
        tap("game")
        until("a touch takes over", lambda: not page.find_element("id", "autopilot").is_selected(), 30)
        assert page.execute_script("return locks") == 0, "a touch asked for the pointer"
        assert page.execute_script("return document.documentElement.scrollWidth") == width, "the page is wider than the phone"
        assert page.find_element("id", "game").rect["height"] > 0.7 * height, "the form crowds the game out"
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    page.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})
    print("on a phone, either way up, fingers move, look, use and open the map", flush=True)


def check_size() -> None:
    size = sum(it.stat().st_size for it in SITE.rglob("*") if it.is_file())
    print(f"the page is {size} bytes")
    assert size < MOST_BYTES


def assert_no_errors() -> None:
    errors = [it["message"] for it in page.get_log("browser")]
    assert not errors, f"the console has errors: {errors}"


CHECKS: dict[str, Callable[[], None]] = {
    it.__name__.removeprefix("check_"): it
    for it in (check_size, check_levels, check_descent, check_play, check_keyboard, check_loading, check_refusals, check_notices, check_stops, check_touch)
}

server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(SITE)))
threading.Thread(target=server.serve_forever, daemon=True).start()
options = webdriver.ChromeOptions()
for flag in "--headless --use-angle=swiftshader --enable-unsafe-swiftshader --window-size=1000,640".split():
    options.add_argument(flag)
if os.geteuid() == 0:
    options.add_argument("--no-sandbox")
options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as page:
    page.set_script_timeout(120)
    page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WATCH})
    for name in os.environ.get("CHECKS", "").split() or CHECKS:
        try:
            CHECKS[name]()
        finally:
            assert_no_errors()
