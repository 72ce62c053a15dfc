// Touch controls: a floating joystick on the left half of the canvas, and a drag to look on the right.
import { element } from "./element.js";

/** @typedef {{id: number, x: number, y: number}} Finger */

/** In CSS pixels. @type {number} */
const STICK_RADIUS = 50;
/** @type {number} */
const RADIANS_PER_PIXEL = 0.007;

/** @type {(game: typeof import("./game.js")) => void} */
export function listen(game) {
  /** @type {HTMLCanvasElement} */
  const canvas = element("game");
  /** The finger that moves, where it landed. @type {?Finger} */
  let moving = null;
  /** The finger that looks, where it last was. @type {?Finger} */
  let looking = null;

  /** @type {(event: PointerEvent) => Finger} */
  const finger = (event) => ({ id: event.pointerId, x: event.offsetX, y: event.offsetY });
  /** Deflects the stick, in CSS pixels. @type {(x: number, y: number) => void} */
  const deflect = (x, y) => {
    game.set_stick(x / STICK_RADIUS, -y / STICK_RADIUS);
    const shown = Math.min(1, STICK_RADIUS / Math.hypot(x, y));
    element("knob").style.translate = `${x * shown}px ${y * shown}px`;
    element("stick").style.inset = moving ? `${moving.y}px auto auto ${moving.x}px` : "";
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    canvas.setPointerCapture(event.pointerId);
    if (event.offsetX < canvas.clientWidth / 2 && !moving) {
      moving = finger(event);
      deflect(0, 0);
    } else looking ??= finger(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const { id, x, y } = finger(event);
    if (id === moving?.id) deflect(x - moving.x, y - moving.y);
    if (id !== looking?.id) return;
    game.look((x - looking.x) * RADIANS_PER_PIXEL, (looking.y - y) * RADIANS_PER_PIXEL);
    looking = { id, x, y };
  });
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => {
    if (pointerId === looking?.id) looking = null;
    if (pointerId !== moving?.id) return;
    moving = null;
    deflect(0, 0);
  };
}
