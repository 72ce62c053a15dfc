// The controls that the page adds to the game's own keys: the pointer lock, the map, the autopilot and touch.
import { element } from "./element.js";
import * as touch from "./touch.js";

/** @type {(game: typeof import("./game.js")) => void} */
export function listen(game) {
  /** @type {HTMLCanvasElement} */
  const canvas = element("game");
  /** @type {HTMLInputElement} */
  const autopilot = element("autopilot");
  /** @type {HTMLButtonElement} */
  const map = element("map");

  autopilot.onchange = () => game.set_autopilot(autopilot.checked);
  game.set_autopilot(autopilot.checked);
  canvas.addEventListener("pointerdown", () => autopilot.checked && autopilot.click());

  canvas.addEventListener("pointerup", ({ pointerType, button }) => {
    if (pointerType === "mouse" && button === 0) canvas.requestPointerLock();
  });
  canvas.onblur = () => document.exitPointerLock?.();
  document.onpointerlockchange = () => game.set_pointer_locked(document.pointerLockElement === canvas);

  /** @returns {void} */
  const toggleMap = () => {
    const isOpen = map.getAttribute("aria-pressed") !== "true";
    map.setAttribute("aria-pressed", String(isOpen));
    game.set_map_open(isOpen);
  };
  canvas.onkeydown = ({ key, repeat }) => void (key.toLowerCase() === "m" && !repeat && toggleMap());
  // Not on a click, which a second finger does not send.
  map.onpointerdown = toggleMap;
  element("use").onpointerdown = () => game.use_at_hand();
  // The canvas keeps the focus.
  element("actions").onmousedown = () => false;
  touch.listen(game);
}
