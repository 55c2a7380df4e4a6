/**
 * Joins the stage to Streamlit. A tab has one stage. It is shown in a placeholder until Streamlit has loaded,
 * and then moves to each new page's component.
 */

import { element } from "#web/dom.js";
import { isFigure, Tab } from "#web/hosts/tab.js";
import { LiveSocket } from "#web/net/socket.js";
import { loadPlotly } from "#web/space/plotly.js";

// When the server restarts, Streamlit's dialog would swallow clicks. The stage says so itself, and goes on.
globalThis.__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };

const { script } = globalThis.hsviz;
let component = null;
let onMounted;
const mounted = new Promise((resolve) => (onMounted = resolve));

const beside = (path) => new URL(path, script.src).href;
const relay = (question) => mounted.then(() => component.setStateValue("question", question));
const socket = new LiveSocket(beside("../live").replace(/^http/, "ws"), relay);
const tab = new Tab(
  {
    ask: (question) => socket.ask(question),
    isLive: () => socket.live,
    requestFile: (name, body, signal) => fetch(beside(`../files/${name}`), { method: "POST", body, signal }),
    // A figure's page has no Streamlit to wait for.
    loadPlotly: () => Promise.resolve(isFigure || mounted).then(() => loadPlotly(beside("plotly.min.js"))),
  },
  (page) => mounted.then(() => component.setTriggerValue("go", page)),
);
const { stage } = tab;

function settle(parent, page) {
  const focused = stage.root.contains(document.activeElement) && document.activeElement;
  parent.append(stage.root);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  tab.show(page);
}

const placeholder = element("div", { class: "hs-placeholder" });
const first = script.dataset.page;
if (first) {
  document.body.append(placeholder);
  settle(placeholder, first);
  if (isFigure) tab.followSystemTheme();
  else stage.setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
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
