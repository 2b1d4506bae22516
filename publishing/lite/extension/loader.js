// The kernel's worker imports this in place of Pyodide, which reports no progress, waits for ever
// if its runtime is refused, and starts as if all were well when a library is missing.

/** @typedef {{name: string, state: "loading" | "done" | "failed", bytes: number}} Download */

const plainFetch = self.fetch.bind(self);
const LITE = new URL("../../", import.meta.url).href;
let failures = 0;

/**
 * A wheel goes by its library's name. Every other file is a part of Python.
 * @param {string} url
 */
const nameOf = (url) => /\/([^/-]+)-[^/]*\.whl$/.exec(url)?.[1] ?? "Python";

/**
 * Tell the page how the download of `url` goes.
 * @template T
 * @param {string} url
 * @param {(arrived: (bytes: number) => void) => Promise<T>} download
 */
async function report(url, download) {
  let bytes = 0;
  /** @param {Download["state"]} state */
  const say = (state) => self.postMessage({ url, download: { name: nameOf(url), state, bytes } });
  say("loading");
  try {
    const result = await download((more) => {
      bytes += more;
      say("loading");
    });
    say("done");
    return result;
  } catch (error) {
    failures += 1;
    say("failed");
    throw error;
  }
}

/**
 * Fetch a whole file, counting its bytes. A request that carries a checksum shows nothing until
 * the last byte, so the browser is asked to check the file once it is here.
 * @param {Request} request
 * @param {(bytes: number) => void} arrived
 */
async function fetchCounting(request, arrived) {
  const response = await plainFetch(request, { integrity: "" });
  if (!response.ok) throw new Error(`${request.url} answered ${response.status}`);
  const counter = new WritableStream({ write: (chunk) => arrived(chunk.length) });
  await response.clone().body?.pipeTo(counter);
  if (request.integrity) {
    const copy = URL.createObjectURL(await response.clone().blob());
    await plainFetch(copy, { integrity: request.integrity }).finally(() => URL.revokeObjectURL(copy));
  }
  return response;
}

/** @param {{indexURL: string}} options */
export async function loadPyodide(options) {
  self.fetch = (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input, location.href).href;
    if (!url.startsWith(options.indexURL) && !url.startsWith(LITE)) return plainFetch(input, init);
    return report(url, (arrived) => fetchCounting(new Request(input, init), arrived));
  };
  // Pyodide would import the second itself, out of sight of `fetch`.
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((file) => options.indexURL + file);
  const [pyodide] = await Promise.all(scripts.map((url) => report(url, () => import(url))));
  const python = await pyodide.loadPyodide(options);
  if (failures) throw new Error("Python or one of its libraries could not be downloaded.");
  return python;
}
