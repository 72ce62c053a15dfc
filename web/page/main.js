// Loads the game, builds the levels that the form asks for, and says how things stand.
import * as controls from "./controls.js";
import { download } from "./download.js";
import { element } from "./element.js";
import * as form from "./form.js";

/** @typedef {{built: number, ready: boolean, at_exit: boolean, error: ?string, floor: ?number, keys: [number, number], run: ?[number, number], news: [string, number]}} State */

/** How much of the game has been downloaded. @type {number} */
let downloaded = 0;
/** @type {?{game: typeof import("./game.js"), module: WebAssembly.Module}} */
let running = null;
/** The generator, while it runs. @type {?Worker} */
let worker = null;
/** Whether the game has been given a level. @type {boolean} */
let hasLevel = false;
/** Why the last choice gave no level. @type {?string} */
let refusal = null;
/** Why the game has stopped for good. @type {?string} */
let failure = null;

/** The notice's message, and how full its bar is if it has one. @type {(state: ?State) => [string, number?]} */
function notice(state) {
  if (failure) return [failure];
  if (!running) return ["Loading", downloaded];
  if (worker) return ["Generating", 0];
  if (refusal) return [`No level: ${refusal}`];
  if (!state) return ["Choose a level, and press Build"];
  if (state.error) return [`No level: ${state.error}`];
  if (!state.ready) return ["Building", state.built];
  if (state.run) return [state.news[1] > 0 ? state.news[0] : ""];
  return [state.at_exit ? "You are out! Try a new seed." : ""];
}

/** Derives all that the page says from the present state, so that no notice outlives its cause. @returns {void} */
function showState() {
  /** @type {?State} */
  const state = running && hasLevel && !failure ? JSON.parse(running.game.state()) : null;
  const [message, share] = notice(state);
  // A screen reader announces each write.
  if (element("message").textContent !== message) element("message").textContent = message;
  element("notice").hidden = !message;
  element("bar").hidden = share === undefined;
  element("bar").value = share ?? 0;
  element("restart").hidden = !failure;
  const place = state?.run ? `Depth ${state.run[0] + 1}, gold ${state.run[1]}` : `Floor ${(state?.floor ?? 0) + 1}`;
  element("status").textContent = state ? place + (state.keys[1] ? `, keys ${state.keys[0]} of ${state.keys[1]}` : "") : "";
}

/** @returns {void} */
function showEachFrame() {
  requestAnimationFrame(showEachFrame);
  showState();
}

/** Stops for good. The first cause is the one to show, since others follow from it. @type {(cause: string) => void} */
function fail(cause) {
  failure ??= cause;
  document.exitPointerLock?.();
  showState();
}

/** Builds the level that the form names. While the game loads, the choice waits in the form. @returns {void} */
function build() {
  const settings = form.read();
  if (failure) return location.assign(form.toQuery(settings));
  if (!running) return;
  const { game, module } = running;
  /** @type {(result: {level?: string, error?: string}) => void} */
  const finish = ({ level, error }) => {
    worker?.terminate();
    worker = refusal = null;
    try {
      if (settings.kind === "descent") game.descend(settings.seed);
      else if (level === undefined) throw new Error(error);
      else game.show(level, settings.theme);
      hasLevel = true;
      form.accept(settings);
    } catch (error) {
      refusal = /** @type {Error} */ (error).message;
    }
  };
  if (settings.kind === "descent") return finish({});
  worker?.terminate();
  worker = new Worker("generate.js", { type: "module" });
  worker.onerror = () => finish({ error: "the generator did not start" });
  worker.onmessage = ({ data }) => finish(data);
  worker.postMessage({ module, ...settings });
  showState();
}

form.listen(build);
// A refusal ends when the settings change, or the visitor goes back to the level that still stands.
element("settings").oninput = () => void (refusal = null);
for (const type of ["pointerdown", "keydown"]) element("game").addEventListener(type, () => hasLevel && (refusal = null));
// Bevy cannot rebuild its WebGL resources, or go on after a panic.
element("game").addEventListener("webglcontextlost", () => fail("The game stopped: the browser lost its WebGL context."));
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(`The game stopped: it crashed (${error.message}).`));
showEachFrame();

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL2");
  const [game, module] = await Promise.all([import("./game.js"), download((share) => (downloaded = share))]);
  await game.default({ module_or_path: module });
  running = { game, module };
  controls.listen(game);
  build();
  game.start();
} catch (error) {
  fail(`No game: ${/** @type {Error} */ (error).message}`);
}
