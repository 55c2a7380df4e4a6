/** The stage's own buttons: the drawing tools, history, zoom, and those for presenting. */

import { titles } from "#web/config.js";
import { classIcon, icon, iconButton } from "#web/controls/icons.js";
import { h } from "#web/dom.js";

/** @type {[number, string][]} */
const CLASSES = [
  [1, "Blue"],
  [-1, "Orange"],
];

/** Each tool's name, key and explanation. */
export const TOOL_HELP = {
  draw: ["Draw", "d", "Click to add a point, and drag one to move it. A right-click adds the other class."],
  spray: ["Spray", "s", "Hold to scatter points."],
  relabel: ["Relabel", "r", "Click or brush over points to change their class."],
  erase: ["Erase", "e", "Click or brush over points to remove them."],
  pan: ["Pan", "p", "Drag to move the view. The wheel or a pinch zooms."],
};

function tool(picture, label, title, pressed, onclick) {
  return h("button", { class: "hs-tool", title, "aria-pressed": pressed, onclick }, picture, label);
}

const FIRST_TOOLS = ["draw", "erase"];

/** The other tools are under More, unless one of them is in use. */
export function drawingTools(stage) {
  const { plane } = stage;
  const choose = (values) => () => stage.choose(values);
  const named = (name) => {
    const [label, key, help] = TOOL_HELP[name];
    return tool(
      icon(name),
      label,
      `${help} (${key.toUpperCase()})`,
      plane.tool === name,
      choose({ tool: name }),
    );
  };
  const others = Object.keys(TOOL_HELP).filter((name) => !FIRST_TOOLS.includes(name));
  const open = plane.allTools || plane.snap || others.includes(plane.tool);
  const more = {
    key: "more",
    class: "hs-tool",
    "aria-label": "More tools",
    onclick: choose({ allTools: true }),
  };
  return [
    CLASSES.map(([label, name], i) =>
      tool(
        classIcon(label),
        name,
        `Draw points of class ${label > 0 ? "+1" : "−1"} (${i + 1})`,
        plane.label === label,
        () => stage.chooseClass(label),
      ),
    ),
    h("hr"),
    FIRST_TOOLS.map(named),
    open
      ? [
          others.map(named),
          tool(
            icon("snap"),
            "Snap",
            "Keep points on the grid (G)",
            plane.snap,
            choose({ snap: !plane.snap }),
          ),
        ]
      : h("button", more, icon("more"), "More"),
  ];
}

export function historyTools(stage) {
  const { store, plane, table } = stage;
  if (!stage.address) return [];
  return [
    iconButton("undo", "Undo", () => table.afterEntries(() => store.undo()), {
      disabled: !store.past.length,
    }),
    iconButton("redo", "Redo", () => store.redo(), { disabled: !store.future.length }),
    iconButton("clear", "Clear", () => stage.send("clear", null), {
      disabled: !plane.editable || !plane.points.length,
      title: "Remove every point",
    }),
    iconButton("table", "Table", () => stage.table.toggle(), {
      "aria-pressed": stage.table.open,
      disabled: !plane.editable,
      title: "Type exact coordinates",
    }),
  ];
}

export function zoomTools(stage) {
  return [
    iconButton("plus", "Zoom in", () => stage.plane.zoom(1.4), { "data-zoom": true }),
    iconButton("minus", "Zoom out", () => stage.plane.zoom(1 / 1.4), { "data-zoom": true }),
    iconButton("fit", "Fit", () => stage.send("fit", null), { title: "Fit the view to the points (F)" }),
  ];
}

/** Let one view, "2D" or "3D", fill the stage. */
export function fillTool(stage, view) {
  const filling = stage.filled === view;
  const label = filling ? "Show both views" : `Enlarge the ${view} view`;
  return iconButton(filling ? "shrink" : "fill", label, () => stage.fill(filling ? "" : view), {
    key: "fill",
  });
}

/** In an embedded figure, which has no Undo. */
export function resetTool({ store }) {
  return iconButton("undo", "Start again", () => {
    while (store.past.length) store.undo();
  });
}

/** The buttons that are the same on every page. */
export function chromeTools(stage) {
  const { presenter, drawer, picture, host } = stage;
  const button = (name, label, title, pressed, onclick) =>
    h(
      "button",
      { key: name, class: "hs-plain", "aria-label": label, title, "aria-pressed": pressed, onclick },
      icon(name),
      name !== "keys" && h("span", { class: "hs-word" }, label),
    );
  const folder = (name, label, title) =>
    drawer.has(name) && button(name, label, title, drawer.name === name, () => drawer.toggle(name));
  const pages = Object.entries(titles).map(([value, title]) => h("option", { value }, title));
  const menu = {
    "aria-label": "Page",
    value: stage.scheduler.context.page,
    onchange: ({ target }) => host.go(target.value),
  };
  const hide = () => stage.send("hidden", !picture.teaching.hidden);
  return [
    presenter.presenting && host.go && h("select", menu, pages),
    !presenter.presenting &&
      stage.store.workspace !== "lessons" &&
      folder("import", "Import", "Open a table or a scene"),
    folder("share", "Share", "Get a link, a picture or a file"),
    stage.address &&
      !picture.blocks.sheet.length &&
      !picture.teaching.work &&
      button("hide", "Hide answer", "Let the class predict first (H)", picture.teaching.hidden, hide),
    button("present", "Present", "Fill the screen, with large type (M)", presenter.presenting, () =>
      presenter.present(!presenter.presenting),
    ),
    folder("keys", "Keys", "List the keys (?)"),
  ];
}
