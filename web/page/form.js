// Keeps the form and the address in step. It needs no game, so it works while that loads.
import { element } from "./element.js";

/** @typedef {{kind: string, size: string, theme: string, seed: string}} Settings */

/** @type {Record<string, string>} */
const USUAL_SIZES = { keep: "24x20", caves: "28x24", corridors: "21x17", stairs: "9x9x2", triangle: "15x9", ring: "5x5" };

/** @type {HTMLFormElement} */
const form = element("settings");
/** Whether the visitor is at work in the form, and so keeps the focus. @type {boolean} */
let isEditing = false;
/** @type {boolean} */
let usesKeyboard = false;

/** @type {(kind: string) => string} */
const usualSize = (kind) => (Object.hasOwn(USUAL_SIZES, kind) ? USUAL_SIZES[kind] : "9x9");
/** @type {() => string} */
const drawSeed = () => String(Math.floor(Math.random() * 1e6));
/** @type {(settings: Settings) => string} */
export const toQuery = (settings) => `?${new URLSearchParams(settings)}`;

/** @type {(values: URLSearchParams | FormData) => Settings} */
function withDefaults(values) {
  /** @type {(name: string) => string | undefined} */
  const given = (name) => values.get(name)?.toString().trim().toLowerCase();
  const kind = given("kind") || (given("size") || given("theme") ? "keep" : "descent");
  return { kind, size: given("size") || usualSize(kind), theme: given("theme") || "keep", seed: given("seed") || drawSeed() };
}

/** @type {() => Settings} */
export const read = () => withDefaults(new FormData(form));

/** @type {(settings: Settings) => void} */
function fill(settings) {
  for (const [name, value] of Object.entries(settings)) {
    form[name].value = value;
    // A list that lacks the value holds it unlisted, for the game to refuse by name.
    if (form[name].selectedIndex < 0) form[name].add(Object.assign(new Option(value, value, false, true), { hidden: true }));
  }
}

/** @returns {void} */
function followAddress() {
  const settings = withDefaults(new URLSearchParams(location.search));
  history.replaceState(null, "", toQuery(settings));
  fill(settings);
}

/** Puts settings that gave a level in the address, and hands the focus to the game. @type {(settings: Settings) => void} */
export function accept(settings) {
  if (location.search !== toQuery(settings)) history.pushState(null, "", toQuery(settings));
  if (isEditing) return;
  fill(settings);
  element("game").focus();
}

/** Fills the form in from the address, and calls `onChoice` whenever the visitor asks for a level. @type {(onChoice: () => void) => void} */
export function listen(onChoice) {
  for (const type of ["focusin", "keydown", "pointerdown"]) {
    form.addEventListener(type, () => {
      isEditing = true;
      if (type !== "focusin") usesKeyboard = type === "keydown";
    });
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    isEditing = false;
    onChoice();
  };
  // Each arrow key changes a list, so the keyboard stays in it.
  form.theme.onchange = form.kind.onchange = (/** @type {Event} */ { target }) => {
    if (target === form.kind) form.size.value = usualSize(form.kind.value);
    isEditing = usesKeyboard;
    onChoice();
  };
  element("another").onclick = () => void (form.seed.value = drawSeed());
  element("autopilot").addEventListener("change", () => usesKeyboard || element("game").focus());
  onpopstate = () => {
    followAddress();
    onChoice();
  };
  followAddress();
  form.inert = false;
}
