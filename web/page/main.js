// Loads the game, and keeps the form, the address and the level in step.
import init, * as game from "./game.js";

/** @typedef {{kind: string, size: string, theme: string, seed: string}} Settings */
/** @typedef {{built: number, ready: boolean, won: boolean, error: ?string, floor: ?number, keys: [number, number]}} State */

/** @type {Record<string, string>} */
const USUAL_SIZES = { keep: "24x20", caves: "28x24", corridors: "21x17", stairs: "9x9x2", triangle: "15x9", ring: "5x5" };

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);
/** @type {HTMLFormElement} */
const form = element("settings");
/** @type {HTMLCanvasElement} */
const canvas = element("game");
/** @type {HTMLInputElement} */
const autopilot = element("autopilot");
/** @type {?Worker} */
let worker = null;
/** Whether the game's state is that of the level in the address. @type {boolean} */
let isShown = false;

/** @type {(kind: string) => string} */
const usualSize = (kind) => (Object.hasOwn(USUAL_SIZES, kind) ? USUAL_SIZES[kind] : "9x9");
/** @type {() => string} */
const drawSeed = () => String(Math.floor(Math.random() * 1e6));

/**
 * @param {string} message Nothing hides the notice.
 * @param {number} [share] How full the bar is, if there is one.
 * @returns {void}
 */
function notify(message, share) {
  element("notice").hidden = !message;
  element("message").textContent = message;
  element("bar").hidden = share === undefined;
  element("bar").value = share ?? 0;
}

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const response = await fetch("game_bg.wasm.gzip");
  if (!response.ok || !response.body) throw new Error(`the game did not load (status ${response.status})`);
  const length = Number(response.headers.get("Content-Length")) || 1e7;
  let loaded = 0;
  const counter = new TransformStream({
    /** @type {(chunk: Uint8Array, next: TransformStreamDefaultController) => void} */
    transform(chunk, next) {
      notify("Loading", (loaded += chunk.length) / length);
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** Fills in what the address lacks, and shows it all in the form. @returns {Settings} */
function readAddress() {
  const query = new URLSearchParams(location.search);
  /** @type {(name: string) => string | undefined} */
  const given = (name) => query.get(name)?.trim().toLowerCase();
  const kind = given("kind") || "keep";
  const settings = { kind, size: given("size") || usualSize(kind), theme: given("theme") || "keep", seed: given("seed") || drawSeed() };
  history.replaceState(null, "", `?${new URLSearchParams(settings)}`);
  for (const [name, value] of Object.entries(settings)) form[name].value = value;
  return settings;
}

/** Builds the level that the address names. @type {(module: WebAssembly.Module) => void} */
function build(module) {
  const settings = readAddress();
  isShown = false;
  notify("Generating", 0);
  canvas.focus();
  worker?.terminate();
  worker = new Worker("generate.js", { type: "module" });
  worker.onerror = () => notify("The generator did not start");
  /** @param {MessageEvent<{level: string, error?: string}>} event */
  worker.onmessage = ({ data }) => {
    worker?.terminate();
    try {
      if (data.error) throw new Error(data.error);
      game.show(data.level, settings.theme);
      isShown = true;
    } catch (error) {
      notify(`No level: ${/** @type {Error} */ (error).message}`);
    }
  };
  worker.postMessage({ module, ...settings });
}

/** @returns {void} */
function showState() {
  requestAnimationFrame(showState);
  if (!isShown) return;
  /** @type {State} */
  const { built, ready, won, error, floor, keys } = JSON.parse(game.state());
  if (error) notify(`No level: ${error}`);
  else if (!ready) notify("Building", built);
  else notify(won ? "You are out! Try a new seed." : "");
  element("status").textContent = `Floor ${(floor ?? 0) + 1}` + (keys[1] ? `, keys ${keys[0]} of ${keys[1]}` : "");
}

/** @type {(module: WebAssembly.Module) => void} */
function listen(module) {
  form.onsubmit = (event) => {
    event.preventDefault();
    history.pushState(null, "", `?${new URLSearchParams(/** @type {any} */ (new FormData(form)))}`);
    build(module);
  };
  /** @type {(name: string, value: string) => void} */
  const submitWith = (name, value) => {
    form[name].value = value;
    form.requestSubmit();
  };
  form.kind.onchange = () => submitWith("size", usualSize(form.kind.value));
  form.theme.onchange = () => form.requestSubmit();
  element("another").onclick = () => submitWith("seed", drawSeed());
  onpopstate = () => build(module);
  autopilot.onchange = () => {
    game.set_autopilot(autopilot.checked);
    canvas.focus();
  };
  canvas.onclick = () => {
    if (autopilot.checked) autopilot.click();
    canvas.requestPointerLock();
  };
  document.onpointerlockchange = () => game.set_pointer_locked(document.pointerLockElement === canvas);
}

try {
  readAddress();
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("this browser has no WebGL2");
  const module = await download();
  await init({ module_or_path: module });
  listen(module);
  build(module);
  game.start();
  game.set_autopilot(autopilot.checked);
  showState();
} catch (error) {
  notify(`No game: ${/** @type {Error} */ (error).message}`);
}
