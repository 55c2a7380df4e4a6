/** Where the parts of a picture go. */

import { blocks } from "#web/controls/blocks.js";
import { stressed } from "#web/controls/panels.js";
import { chromeTools, drawingTools, historyTools, resetTool, zoomTools } from "#web/controls/toolbar.js";
import { transport } from "#web/controls/transport.js";
import { h } from "#web/dom.js";

const part = (name, ...children) => h("div", { key: name, class: `hs-${name}` }, children);

/** A part that may scroll, and so must be within reach of the keyboard. */
const scroller = (name, label, ...children) =>
  h("section", { key: name, class: `hs-${name}`, tabindex: 0, "aria-label": label }, children);

/** Put an element that is built once into a description. */
export const slot = (made, props) =>
  h("div", { ...props, ref: (parent) => made.parentNode === parent || parent.prepend(made) });

function views({ plane: { frame }, space, blocks: { panel, side } }, guide, stage, note) {
  const { figure } = stage.scheduler.question().view;
  return part(
    "views",
    stage.plane.editable && (!figure || figure.includes("points")) && part("tools", drawingTools(stage)),
    stage.table.describe(),
    h(
      "div",
      { key: "plane", class: "hs-view" },
      slot(stage.plane.surface.canvas, { class: "hs-fill" }),
      figure
        ? stage.store.past.length > 0 && part("zoom", resetTool(stage))
        : !frame && part("zoom", zoomTools(stage)),
    ),
    (space || panel.length > 0) &&
      part(
        "beside",
        space &&
          h("div", { key: "space", class: "hs-view" }, slot(stage.space.element, { class: "hs-fill" })),
        panel.length > 0 && scroller("panel", "The working", blocks(panel, stage)),
      ),
    (guide || side.length > 0) &&
      scroller(
        "side",
        "Controls and readouts",
        guide,
        blocks(side, stage),
        note && h("p", { class: "hs-text hs-quiet" }, note),
      ),
  );
}

/** Describe a picture on a stage. `note` is a remark of the stage's own, for the side. */
export function layout(picture, stage, note) {
  const { timeline } = picture;
  const { sentence, alarm, actions } = picture.status;
  const { bar, sheet, strip } = picture.blocks;
  stage.glossary.begin();
  const guide = picture.blocks.guide.length > 0 && part("guide", blocks(picture.blocks.guide, stage));
  const chrome = part("chrome", chromeTools(stage));
  const status = part(
    "status",
    h("p", { class: alarm ? "hs-sentence hs-alarm" : "hs-sentence" }, stressed(sentence, stage)),
    blocks(actions, stage),
  );
  if (sheet.length)
    return [part("bar", part("history", chrome)), status, part("sheet", blocks(sheet, stage))];
  const figure = stage.embedded === "figure";
  return [
    !figure && part("bar", blocks(bar, stage), part("history", historyTools(stage), chrome)),
    (!figure || sentence) && status,
    views(picture, guide, stage, note),
    figure && bar.length > 0 && part("bar", blocks(bar, stage)),
    strip.length > 0 && scroller("strip", "The algebra", blocks(strip, stage)),
    timeline && part("transport", transport(stage.player, picture.teaching.hidden)),
  ];
}
