/**
 * Fetches, unpacks and compiles the game's wasm.
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module>}
 */
export async function download(onProgress) {
  const response = await fetch("game_bg.wasm.gzip");
  if (!response.ok || !response.body) throw new Error(`the game did not load (status ${response.status})`);
  const length = Number(response.headers.get("Content-Length")) || 1e7;
  let loaded = 0;
  const counter = new TransformStream({
    /** @type {(chunk: Uint8Array, next: TransformStreamDefaultController) => void} */
    transform(chunk, next) {
      onProgress((loaded += chunk.length) / length);
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}
