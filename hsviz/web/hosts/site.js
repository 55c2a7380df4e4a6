/** Joins the stage to a static site: Python runs in a Web Worker, and a change of page keeps it running. */

import { limits, titles } from "#web/config.js";
import { element } from "#web/dom.js";
import { sleep } from "#web/frames.js";
import { Prepared } from "#web/hosts/prepared.js";
import { isFigure, Tab } from "#web/hosts/tab.js";
import { inflated } from "#web/net/packed.js";
import { CANNOT_RUN, PythonWorker } from "#web/net/worker.js";
import { loadPlotly } from "#web/space/plotly.js";

const RETRY_MS = 60; // while Python loads, a question that needs it makes way for one that does not
const LIGHT_BYTES = 300_000; // a larger file is read in a worker of its own
const IDLE_MS = 30_000; // after which that worker gives its memory back

if (!globalThis.DecompressionStream || location.protocol === "file:") throw new Error("The page says why.");

const { script, config } = globalThis.hsviz;
const { site } = config;
const folder = script.src;
const beside = (name) => new URL(name, folder).href;
// Some hosts serve a folder's page only under its full name.
const leaf = location.pathname.endsWith("/index.html") ? "index.html" : "";
const addressOf = (page) => new URL(`../${site.paths[page]}${leaf}`, folder);

const prepared = new Prepared(site, beside);
const progress = (done) =>
  stage.scheduler.context.started || stage.setLoading({ text: "Loading Python…", done });
const python = new PythonWorker(beside("worker.js"), site.sizes, progress);
const second = new PythonWorker(beside("worker.js"), site.sizes);
let starting = null;

async function askPython(question) {
  try {
    return JSON.parse(await python.call("answer", JSON.stringify(question)));
  } catch ({ message }) {
    return { problem: message };
  }
}

async function ask(question) {
  if (stage.scheduler.context.started) return askPython(question);
  const answer = await prepared.answer(question);
  if (answer) return answer;
  if ("open" in question || question.event) start(); // there may be no first picture to wait for
  return sleep(RETRY_MS).then(() => null);
}

/** The site has no renderer but the browser. */
async function asPng(response) {
  if (!response.ok) return response;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([await response.blob()], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = limits.png / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.round(scale * side));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(image, 0, 0, width, height);
  return fetch(canvas.toDataURL()); // toBlob waits up to a second for an idle moment
}

/** Slow work goes to a second Python, so that drawing goes on meanwhile and the work can be ended. */
async function requestFile(name, body, signal) {
  if (name === "figure.png") return asPng(await requestFile("figure.svg", body, signal));
  const unfinished = stage.picture?.pending && ["history.csv", "fit.py"].includes(name);
  const slow = name === "run.html" || unfinished || (name === "import" && body.size > LIGHT_BYTES);
  const end = () => second.end();
  if (slow) {
    signal?.addEventListener("abort", end);
  }
  try {
    const result = await (slow ? second : python).call("requestFile", name, body);
    return new Response(result, { status: typeof result === "string" ? 422 : 200 });
  } catch ({ message }) {
    return new Response(message, { status: 422 });
  } finally {
    signal?.removeEventListener("abort", end);
    if (slow) setTimeout(() => second.endIfIdle(), IDLE_MS);
  }
}

async function plotly() {
  // Plotly takes a second of one core, and with only two it would hold up Python's first answer.
  if (starting && navigator.hardwareConcurrency <= 2) await starting.then(() => sleep(300));
  const packed = await (await fetch(beside("plotly.bin"))).blob();
  return loadPlotly(URL.createObjectURL(await inflated(packed, "gzip").blob()));
}

/** A link that was opened without Python may hold what Python refuses. */
async function checkLink() {
  const { scheduler, store } = stage;
  const { problem } = prepared.unchecked ? await askPython({ page: "lab", open: prepared.unchecked }) : {};
  if (!problem) return;
  stage.complain(problem);
  if (store.past.length) store.undo();
  else scheduler.open(null);
}

function start() {
  starting ??= (async () => {
    try {
      if (!globalThis.WebAssembly || !globalThis.Worker) throw new Error(CANNOT_RUN);
      progress(0);
      await python.start();
    } catch ({ message }) {
      return stage.setLoading({ text: message });
    }
    await checkLink();
    stage.setLoading(null);
    stage.setContext({ started: true });
    // It needs https or localhost, and a frame may be forbidden one. The site then works only online.
    setTimeout(() => navigator.serviceWorker?.register(beside("../service-worker.js")).catch(() => {}), 1000);
  })();
}

function show(page) {
  document.title = `${titles[page]} · hsviz`;
  for (const each of document.querySelectorAll("article")) each.hidden = each.dataset.page !== page;
  for (const link of links) link.ariaCurrent = link.dataset.page === page ? "page" : null;
  const current = [...links].find((link) => link.ariaCurrent);
  current?.parentElement.scrollTo(current.offsetLeft - innerWidth / 2, 0);
  tab.show(page);
}

function go(page) {
  if (page === stage.scheduler.context.page) return;
  history.pushState(null, "", addressOf(page).pathname + (stage.embedded ? location.search : ""));
  scrollTo(0, 0);
  show(page);
}

const tab = new Tab({ ask, requestFile, loadPlotly: plotly }, go, { static: true });
const { stage } = tab;
const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a[data-page]"));

for (const link of links) {
  link.href = addressOf(link.dataset.page).href;
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.dataset.page);
  };
}
addEventListener("popstate", () => {
  const page = Object.keys(titles).find((each) => addressOf(each).pathname === location.pathname);
  if (page && page !== stage.scheduler.context.page) show(page);
});

document.getElementById("stage").replaceChildren(stage.root);
tab.followSystemTheme();
show(script.dataset.page);
if (isFigure) {
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, start, { capture: true });
} else {
  // On a slow link, the first picture should not have to share it with Python.
  const observer = new MutationObserver(() => (observer.disconnect(), start()));
  observer.observe(stage.root, { attributeFilter: ["data-region"] });
}
