/** Where the parts of a picture go. */

import { blocks } from "#web/controls/blocks.js";
import { PANELS, stressed } from "#web/controls/panels.js";
import {
  chromeTools,
  drawingTools,
  fillTool,
  historyTools,
  resetTool,
  zoomTools,
} from "#web/controls/toolbar.js";
import { transport } from "#web/controls/transport.js";
import { h } from "#web/dom.js";

const part = (name, ...children) => h("div", { key: name, class: `hs-${name}` }, children);

/** A part that may scroll, and so must be within reach of the keyboard. */
const scroller = (name, label, ...children) =>
  h("section", { key: name, class: `hs-${name}`, tabindex: 0, "aria-label": label }, children);

/** Put an element that is built once into a description. */
export const slot = (made, props) =>
  h("div", { ...props, ref: (parent) => made.parentNode === parent || parent.prepend(made) });

const FEW = 4; // blocks at the side
const fills = ({ kind, blocks: inner }) => kind === "chart" || kind === "code" || Boolean(inner?.some(fills));

/** Where they fit, the panel and the side share one column, and the views have the rest. */
function sharesColumn({ space, blocks: { panel, side, guide } }) {
  if (!panel.length || panel.some((block) => block.points)) return false;
  return Boolean(space) || (guide.length ? !panel.some(fills) : side.length <= FEW);
}

function planeView({ plane: { frame, key, names }, space }, stage, figure) {
  const tools = figure
    ? [stage.store.past.length > 0 && resetTool(stage)]
    : [!frame && zoomTools(stage), space && fillTool(stage, "2D")];
  return h(
    "div",
    { key: "plane", class: "hs-view", hidden: Boolean(space) && stage.filled === "3D" },
    slot(stage.plane.surface.canvas, { class: "hs-fill" }),
    h("div", { class: "hs-legend", "data-lower": Boolean(names) }, PANELS.key({ entries: key })),
    tools.some(Boolean) && part("zoom", tools),
  );
}

function spaceView(stage, figure) {
  return h(
    "div",
    { key: "space", class: "hs-view" },
    slot(stage.space.element, { class: "hs-fill" }),
    !figure && part("zoom", fillTool(stage, "3D")),
  );
}

function views(picture, guide, stage, note) {
  const { panel, side } = picture.blocks;
  const { figure } = stage.scheduler.question().view;
  const space = picture.space && stage.filled !== "2D" && spaceView(stage, figure);
  const column = sharesColumn(picture);
  const working = panel.length > 0 && blocks(panel, stage);
  const contents = [
    guide,
    column && working && part("working", working),
    blocks(side, stage),
    note && h("p", { class: "hs-text hs-quiet" }, note),
  ];
  return h(
    "div",
    { key: "views", class: "hs-views", "data-brief": picture.brief },
    stage.plane.editable && (!figure || figure.includes("points")) && part("tools", drawingTools(stage)),
    stage.table.describe(),
    part(
      "pair",
      planeView(picture, stage, figure),
      (space || (working && !column)) &&
        part("beside", space, working && !column && scroller("panel", "The working", working)),
    ),
    (guide || column || side.length > 0) && scroller("side", "Controls and readouts", contents),
  );
}

function speakersNotes({ teaching: { notes } }, stage) {
  const shown = notes && !stage.presenter.presenting;
  return shown && blocks([{ kind: "group", label: "Speaker's notes", blocks: [notes] }], stage);
}

function cue() {
  const onclick = ({ target }) => target.scrollIntoView({ block: "start", behavior: "smooth" });
  return h("button", { key: "cue", class: "hs-cue", onclick }, "Read about this page ↓");
}

/** Describe a picture on a stage. `note` is a remark of the stage's own, for the side. */
export function layout(picture, stage, note) {
  const { timeline } = picture;
  const { sentence, alarm, actions } = picture.status;
  const { bar, sheet, strip } = picture.blocks;
  stage.glossary.begin();
  const notes = speakersNotes(picture, stage);
  const guide = picture.blocks.guide.length > 0 && part("guide", blocks(picture.blocks.guide, stage), notes);
  const chrome = part("chrome", chromeTools(stage));
  const status = part(
    "status",
    h("p", { class: alarm ? "hs-sentence hs-alarm" : "hs-sentence" }, stressed(sentence, stage)),
    blocks(actions, stage),
  );
  if (sheet.length)
    return [
      part("bar", blocks(bar, stage), part("history", chrome)),
      status,
      part("sheet", blocks(sheet, stage), notes),
    ];
  const figure = stage.embedded === "figure";
  const playable = timeline && (!timeline.folded || stage.showsMore || stage.player.step < timeline.steps);
  return [
    !figure && part("bar", blocks(bar, stage), part("history", historyTools(stage), chrome)),
    (!figure || sentence) && status,
    views(picture, guide, stage, note),
    figure && bar.length > 0 && part("bar", blocks(bar, stage)),
    strip.length > 0 && scroller("strip", "The algebra", blocks(strip, stage)),
    playable && part("transport", transport(stage)),
    stage.address && stage.embedded !== "notebook" && cue(),
  ];
}
