// Run by Node in a scratch folder that has library.zip. The argument is the folder of Pyodide.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(join(process.argv[2], "pyodide.mjs")));
const pyodide = await loadPyodide();
const extractDir = pyodide.pyimport("site").getsitepackages()[0];
pyodide.unpackArchive(new Uint8Array(readFileSync("library.zip")), "zip", { extractDir });
pyodide.mountNodeFS("/scratch", ".");
try {
  pyodide.pyimport("cpmsem.playground.replies").warm_up();
  pyodide.pyimport("cpmsem.playground.bytecode").save_loaded_modules("/scratch");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
