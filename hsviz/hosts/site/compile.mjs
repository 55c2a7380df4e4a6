/** node compile.mjs PYODIDE FOLDER: compiles the Python files of a folder with the Python that will run them. */
/* global process */

import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // columns, for tracebacks, are a sixth of the size
python.mountNodeFS("/source", folder);
const compiled = python.runPython(`
import compileall, py_compile

timeless = py_compile.PycInvalidationMode.UNCHECKED_HASH
compileall.compile_dir("/source", ddir="", quiet=1, legacy=True, optimize=2, invalidation_mode=timeless)
`);
process.exitCode = compiled ? 0 : 1;
