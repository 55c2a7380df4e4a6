/**
 * Joins the stage to Streamlit. A tab has one stage. It starts in a porch of its own while Streamlit loads,
 * and then moves to each new page's component.
 */

import { Address } from "./address.js";
import { element } from "./dom.js";
import { Importing } from "./importing.js";
import { Sharing } from "./sharing.js";
import { loadPlotly } from "./space.js";
import { Stage } from "./stage.js";
import { Wire } from "./wire.js";

// A report waits for a pause: a rerun costs a frame or two, and must not overtake a value typed in the table.
const REPORT_MS = 400;
const UNHEARD_MS = 2500;
const NOTHING = JSON.stringify({ scene: null, applied: [] });

let component = null;
let onMounted;
const mounted = new Promise((resolve) => (onMounted = resolve));
let sharing = null;
let arrival = null; // the step at which the next page opens
let reportTimer = 0;
let serial = 0;
let reported = NOTHING;
const seen = new Set();
const applied = new Set();

/** Hand Streamlit a copy of the scene, while its table is open. It goes as text, which Streamlit passes on untouched. */
function report(now = false) {
  clearTimeout(reportTimer);
  const send = () => {
    const { store, table } = stage;
    const owed = component.data.events.map(([id]) => id).filter((id) => applied.has(id));
    const text = JSON.stringify({ scene: table && stage.plane.editable ? store.scene : null, applied: owed });
    if (!store.scene || (text === reported && (!serial || component.data.heard === serial))) return;
    component.setStateValue("report", [(serial += 1), (reported = text)]);
    // Streamlit drops what is sent while it reconnects.
    reportTimer = setTimeout(() => component.data.heard === serial || report(), UNHEARD_MS);
  };
  reportTimer = setTimeout(() => mounted.then(send), now ? 0 : REPORT_MS);
}

/** A needless rerun could cancel a change of page that is under way. */
function reportAgain() {
  if (reported !== NOTHING) reported = "";
  report();
}

const beside = (path) => new URL(path, import.meta.url).href;
const relay = (question) => mounted.then(() => component.setStateValue("question", question));
const wire = new Wire(beside("../live").replace(/^http/, "ws"), relay, reportAgain);
const stage = new Stage({
  wire,
  report,
  errands: beside("../errands/"),
  go(page, step = null) {
    arrival = step;
    clearTimeout(reportTimer);
    mounted.then(() => component.setTriggerValue("go", page));
  },
  loadPlotly: () => mounted.then(() => loadPlotly(beside("plotly.min.js"))),
  folders: (stage) => ({ import: new Importing(stage), share: (sharing = new Sharing(stage)) }),
});
stage.address = new Address(stage.store, stage.dialogue, () => {
  stage.refresh();
  sharing.catchUp();
  report();
});

function settle(parent, page) {
  const before = stage.dialogue.context.page;
  const focused = stage.root.contains(document.activeElement) && document.activeElement;
  parent.append(stage.root);
  if (focused) focused.focus({ preventScroll: true });
  const query = new URLSearchParams(location.search);
  stage.embedded = query.get("embed") === "true";
  stage.setContext({ page, without: query.get("hide") ?? "" });
  if (page === before) stage.address.rewrite();
  else {
    stage.player.pause();
    if (stage.drawer.name) stage.drawer.close();
    stage.address.arrive(page, arrival);
    arrival = null;
  }
  reportAgain();
}

const porch = element("div", { class: "hs-porch" });
const first = document.querySelector("script[data-page]")?.dataset.page;
if (first) {
  document.body.append(porch);
  settle(porch, first);
  stage.setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
}

/** Called by Streamlit at each change of the component's data or theme. */
export function mount(given) {
  const { data, parentElement } = given;
  if (!parentElement.isConnected) return;
  component = given;
  onMounted();
  if (stage.root.parentNode !== parentElement || stage.dialogue.context.page !== data.page)
    settle(parentElement, data.page);
  porch.remove();
  stage.setTheme(getComputedStyle(parentElement).colorScheme === "dark");

  if (data.answer) wire.relayed(...data.answer);
  for (const [id, name, value] of data.events.filter(([id]) => !seen.has(id))) {
    seen.add(id);
    stage.dialogue.send(name, value, {}, () => {
      applied.add(id);
      report();
    });
  }
}
