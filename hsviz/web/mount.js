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

// When the server restarts, Streamlit's dialog would swallow clicks. The stage says so itself, and goes on.
window.__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };

let component = null;
let onMounted;
const mounted = new Promise((resolve) => (onMounted = resolve));
let sharing = null;
let arrival = null; // the step at which the next page opens

const beside = (path) => new URL(path, import.meta.url).href;
const relay = (question) => mounted.then(() => component.setStateValue("question", question));
const wire = new Wire(beside("../live").replace(/^http/, "ws"), relay);
const stage = new Stage({
  wire,
  errands: beside("../files/"),
  go(page, step = null) {
    arrival = step;
    mounted.then(() => component.setTriggerValue("go", page));
  },
  loadPlotly: () => mounted.then(() => loadPlotly(beside("plotly.min.js"))),
  folders: (stage) => ({ import: new Importing(stage), share: (sharing = new Sharing(stage)) }),
});
stage.address = new Address(stage.store, stage.dialogue, () => {
  stage.refresh();
  sharing.catchUp();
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
}
