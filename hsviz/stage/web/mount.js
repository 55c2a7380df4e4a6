/** Joins the stage to Streamlit. A tab has one stage, which moves to each new page's component. */

import { Address } from "./address.js";
import { load } from "./dom.js";
import { Importing } from "./importing.js";
import { Sharing } from "./sharing.js";
import { loadPlotly } from "./space.js";
import { Stage } from "./stage.js";
import { Wire } from "./wire.js";

const REPORT_MS = 400; // a rerun of the page costs the browser a frame or two, so it waits for a pause

let stage = null;
let component = null;
let wire = null;
let sharing = null;
let arrival = null; // the step at which the next page opens
let reportTimer = 0;
let reported = "";
const seen = new Set();
const applied = new Set();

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

function create({ files, live, errands, limits, titles, glossary }) {
  const url = new URL(live, location.href.replace(/^http/, "ws"));
  wire = new Wire(url, (question) => component.setStateValue("question", question), reportAgain);
  const created = new Stage({
    wire,
    limits,
    titles,
    glossary,
    report,
    errands,
    go(page, step = null) {
      arrival = step;
      component.setTriggerValue("go", page);
    },
    loadPlotly: () => loadPlotly(`${files}plotly.min.js`),
    folders: (stage) => ({ import: new Importing(stage), share: (sharing = new Sharing(stage)) }),
  });
  created.address = new Address(created.store, created.dialogue, () => {
    created.refresh();
    sharing.catchUp();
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
      stage.address.arrive(data.page, arrival);
      arrival = null;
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
