/** Joins the stage to Streamlit. A tab has one stage, which moves to each new page's component. */

import { Address } from "./address.js";
import { element } from "./dom.js";
import { Stage } from "./stage.js";
import { Wire } from "./wire.js";

const REPORT_MS = 400; // a rerun of the page costs the browser a frame or two, so it waits for a pause

let stage = null;
let component = null;
let wire = null;
let reportTimer = 0;
let reported = "";
const seen = new Set();
const applied = new Set();

function load(tag, props) {
  return new Promise((onload, onerror) => document.head.append(element(tag, { ...props, onload, onerror })));
}

/** Hand Streamlit a copy of the scene, while its table is open. It goes as text, which Streamlit passes on untouched. */
function report(now = false) {
  clearTimeout(reportTimer);
  const send = () => {
    const { store, table } = stage;
    const owed = component.data.events.map(([id]) => id).filter((id) => applied.has(id));
    const text = JSON.stringify({ scene: table && stage.plane.editable ? store.scene : null, applied: owed });
    if (store.scene && text !== reported) component.setStateValue("report", (reported = text));
  };
  reportTimer = setTimeout(send, now ? 0 : REPORT_MS);
}

function reportAgain() {
  reported = "";
  report();
}

function create({ files, live, limits, titles, glossary }) {
  const url = new URL(live, location.href.replace(/^http/, "ws"));
  wire = new Wire(url, (question) => component.setStateValue("question", question), reportAgain);
  const created = new Stage({
    wire,
    limits,
    titles,
    glossary,
    report,
    go: (page) => component.setTriggerValue("go", page),
    // Streamlit's own charts replace window.Plotly, so the stage keeps the one that it loaded.
    loadPlotly: () => load("script", { src: `${files}plotly.min.js` }).then(() => window.Plotly),
  });
  created.address = new Address(created.store, created.dialogue, () => {
    created.refresh();
    report();
  });
  created.root.hidden = true;
  load("link", { rel: "stylesheet", href: `${files}stage.css` }).then(() => (created.root.hidden = false));
  return created;
}

/** Called by Streamlit at each change of the component's data or theme. */
export function mount(given) {
  const { data, parentElement } = given;
  if (!parentElement.isConnected) return;
  component = given;
  stage ??= create(data);

  const { page } = stage.dialogue.context;
  if (stage.root.parentNode !== parentElement || page !== data.page) {
    parentElement.append(stage.root);
    const query = new URLSearchParams(location.search);
    stage.embedded = query.get("embed") === "true";
    stage.setContext({ page: data.page, without: query.get("hide") ?? "" });
    if (page === data.page) stage.address.rewrite();
    else {
      stage.player.pause();
      if (stage.drawer.name) stage.drawer.close();
      stage.address.arrive(data.page);
    }
    reportAgain();
  }
  const dark = getComputedStyle(parentElement).colorScheme === "dark";
  stage.setTheme(dark, data.palettes[dark ? "dark" : "light"]);

  if (data.answer) wire.relayed(...data.answer);
  for (const [id, name, value] of data.events.filter(([id]) => !seen.has(id))) {
    seen.add(id);
    stage.dialogue.send(name, value, {}, () => {
      applied.add(id);
      report();
    });
  }
}
