// A worker that makes one level, so that the page stays alive however long that takes.
import init, { generate } from "./game.js";

/** @param {MessageEvent<{module: WebAssembly.Module, kind: string, size: string, seed: string}>} event */
onmessage = async ({ data: { module, kind, size, seed } }) => {
  try {
    await init({ module_or_path: module });
    postMessage({ level: generate(kind, size, seed) });
  } catch (error) {
    postMessage({ error: /** @type {Error} */ (error).message });
  }
};
