/** The Web Worker that runs Python. Each message names one of CALLS, and is answered with its result. */

import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const DOWNLOADING = 0.85; // of the progress bar; starting Python is the rest
const NOTCHES = 16;

const fetchFromSite = fetch.bind(globalThis);
const unpackedNames = new Set();
let python;
let app;

class DownloadFailed extends Error {}

/** A file's bytes, as they arrive. */
async function download(name, onBytes = undefined) {
  const response = await fetchFromSite(new URL(name, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new DownloadFailed(name);
  const reader = response.body.getReader();
  const pull = async (stream) => {
    const { done, value } = await reader.read().catch(() => Promise.reject(new DownloadFailed(name)));
    if (done) return stream.close();
    onBytes?.(value.length);
    stream.enqueue(value);
  };
  return new ReadableStream({ pull });
}

const gunzipped = (stream) => stream.pipeThrough(new DecompressionStream("gzip"));
const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// An archive is a dictionary of files. See `archive` in runtime.py.
const UNPACK = `
import gc, marshal, os, sys
from compression import zstd

def unpack(archive):
    files = marshal.loads(zstd.decompress(archive.to_bytes()))
    for folder in {path.rpartition("/")[0] for path in files}:
        os.makedirs(f"/app/{folder}", exist_ok=True)
    for path, data in files.items():
        with open(f"/app/{path}", "wb", buffering=0) as file:
            file.write(data)
    sys.path_importer_cache.clear()

gc.disable()
sys.path[:1] = ["/app"]
unpack
`;
let unpack;

async function need(name, fetched) {
  if (unpackedNames.has(name)) return;
  await fetched();
  unpackedNames.add(name);
}

const CALLS = {
  async start(sizes) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    let loaded = 0;
    const count = (bytes) => {
      const [before, now] = [loaded, (loaded += bytes)].map((each) => Math.floor((NOTCHES * each) / total));
      if (now > before) postMessage({ progress: (DOWNLOADING * now) / NOTCHES });
    };
    const [wasm, standard, ...streams] = await Promise.all(
      Object.keys(sizes).map((name) => download(name, count)),
    );
    const archives = Promise.all(streams.map(bytesOf));
    // Pyodide fetches its own files by name. They are kept compressed, since not every host would compress them.
    const own = {
      "pyodide.asm.wasm": new Response(gunzipped(wasm), { headers: { "Content-Type": "application/wasm" } }),
      "python_stdlib.zip": new Response(gunzipped(standard)),
    };
    // Pyodide would wait for ever if its WebAssembly were cut off, or refused by this browser.
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) =>
      instantiateStreaming(...given).catch((error) => {
        postMessage({ failure: error instanceof WebAssembly.CompileError ? "start" : "download" });
        throw error;
      });
    globalThis.fetch = async (url) => own[String(url).split("/").at(-1)];
    const starting = loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      createPyodideModule,
      lockFileContents: await (await fetchFromSite(new URL("pyodide-lock.json", import.meta.url))).text(),
      env: { PYTHONOPTIMIZE: "2" },
    });
    [python] = await Promise.all([starting, archives]);
    unpack = python.runPython(UNPACK);
    for (const archive of await archives) unpack(archive);
    postMessage({ progress: (1 + DOWNLOADING) / 2 });
    app = python.pyimport("hsviz.hosts.site.answers");
    app.start();
  },

  answer: (question) => app.answer(question),

  /** Bytes, or the text of a refusal. */
  async requestFile(name, body) {
    if (name === "import")
      await need("readers", async () => unpack(await bytesOf(await download("readers.bin"))));
    if (name === "run.html")
      await need("plotly", async () => {
        python.FS.mkdirTree("/app/plotly/package_data");
        python.FS.writeFile(
          "/app/plotly/package_data/plotly.min.js",
          await bytesOf(gunzipped(await download("plotly.bin"))),
        );
      });
    const result = app.request_file(name, new Uint8Array(await body.arrayBuffer()));
    if (typeof result === "string") return result;
    const bytes = result.toJs();
    result.destroy();
    return bytes;
  },
};

onmessage = async ({ data: { name, given } }) => {
  try {
    postMessage({ result: await CALLS[name](...given) });
  } catch (error) {
    console.warn(error);
    postMessage({ failure: error instanceof DownloadFailed ? "download" : name === "start" ? name : "call" });
  }
};
