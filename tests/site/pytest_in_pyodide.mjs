// Usage: node pytest_in_pyodide.mjs PYODIDE FOLDER [pytest's arguments]
// Installs the wheels in FOLDER/wheels and runs pytest in FOLDER.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [distribution, folder, ...args] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(distribution, "pyodide.mjs")));
const wheels = join(folder, "wheels");
const pyodide = await loadPyodide({
  packages: readdirSync(wheels).map((name) => join(wheels, name)),
});
pyodide.mountNodeFS("/book", folder);
pyodide.FS.chdir("/book");
process.exitCode = Number(pyodide.pyimport("pytest").main(pyodide.toPy(args)).valueOf());
