/**
 * Joins the stage to Streamlit. A tab has one stage. It is shown in a placeholder until Streamlit has loaded,
 * and then moves to each new page's component.
 */

import { Importing } from "#web/controls/importing.js";
import { Sharing } from "#web/controls/sharing.js";
import { element } from "#web/dom.js";
import { LiveSocket } from "#web/net/socket.js";
import { loadPlotly } from "#web/space/plotly.js";
import { Stage } from "#web/stage.js";
import { Address } from "#web/state/address.js";

// When the server restarts, Streamlit's dialog would swallow clicks. The stage says so itself, and goes on.
globalThis.__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };

const { script } = globalThis.hsviz;
let component = null;
let onMounted;
const mounted = new Promise((resolve) => (onMounted = resolve));
let sharing = null;
let arrival = null; // the step at which the next page opens

const beside = (path) => new URL(path, script.src).href;
const relay = (question) => mounted.then(() => component.setStateValue("question", question));
const socket = new LiveSocket(beside("../live").replace(/^http/, "ws"), relay);
const stage = new Stage({
  ask: (question) => socket.ask(question),
  isLive: () => socket.live,
  storage: () => sessionStorage,
  requestFile: (name, body, signal) => fetch(beside(`../files/${name}`), { method: "POST", body, signal }),
  go(page, step = null) {
    arrival = step;
    mounted.then(() => component.setTriggerValue("go", page));
  },
  loadPlotly: () => mounted.then(() => loadPlotly(beside("plotly.min.js"))),
  folders: (stage) => ({ import: new Importing(stage), share: (sharing = new Sharing(stage)) }),
});
stage.address = new Address(stage.store, stage.scheduler, () => {
  stage.refresh();
  sharing.catchUp();
});

function settle(parent, page) {
  const before = stage.scheduler.context.page;
  const focused = stage.root.contains(document.activeElement) && document.activeElement;
  parent.append(stage.root);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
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

const placeholder = element("div", { class: "hs-placeholder" });
const first = script.dataset.page;
if (first) {
  document.body.append(placeholder);
  settle(placeholder, first);
  stage.setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
}

/** Called by Streamlit at each change of the component's data or theme. */
export function mount(given) {
  const { data, parentElement } = given;
  if (!parentElement.isConnected) return;
  component = given;
  onMounted();
  if (stage.root.parentNode !== parentElement || stage.scheduler.context.page !== data.page)
    settle(parentElement, data.page);
  placeholder.remove();
  stage.setTheme(getComputedStyle(parentElement).colorScheme === "dark");

  if (data.answer) socket.relayed(data.answer[0], data.answer[1]);
}
