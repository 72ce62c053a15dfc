// @ts-check
// Runs the module named on the command line. Generating needs nothing of a browser, so every import throws.
import { readFileSync } from "node:fs";

/** @type {WebAssembly.Module} */
const compiled = new WebAssembly.Module(readFileSync(process.argv[2]));

/** @type {WebAssembly.Imports} */
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  (imports[module] ??= {})[name] = () => {
    throw new Error(`the module called ${module}.${name}`);
  };
}

const main = /** @type {(argc: number, argv: number) => number} */ (
  new WebAssembly.Instance(compiled, imports).exports.main
);

/** @type {number} */
const failed = main(0, 0);
console.log(failed ? `golden case ${failed} differs on wasm32` : "the golden hashes hold on wasm32");
process.exit(failed ? 1 : 0);
