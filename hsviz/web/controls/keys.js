/** Keyboard shortcuts, and the list of them. */

import { isTyping } from "#web/controls/slider.js";
import { TOOL_HELP } from "#web/controls/toolbar.js";
import { h } from "#web/dom.js";

const LISTED = {
  Anywhere: [
    ["Page Down, Up", "Go on or back: answer, step, topic"],
    ["Space", "Play or pause"],
    ["← →", "Step through the run"],
    ["H", "Hide or show the answer"],
    ["M", "Presenter mode, on or off"],
    ["1, 2", "Draw blue or orange"],
    ["D, S, R, E, P", "Draw, spray, relabel, erase, pan"],
    ["V", "Go to the plane"],
    ["G", "Snap to the grid"],
    ["+, −, F", "Zoom in, zoom out, fit"],
    ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
    ["?, Esc", "Open this list, close it"],
  ],
  "On the plane, reached with V": [
    ["Arrows", "Move the cursor, finely with Shift"],
    ["N, Shift+N", "Jump to the next or previous point"],
    ["Enter", "Add a point, pick one up, put it down"],
    ["Delete", "Erase the point"],
  ],
};

/** Describe the list of keys. */
export function keyList() {
  const row = ([keys, meaning]) => h("div", {}, h("dt", {}, keys), h("dd", {}, meaning));
  return Object.entries(LISTED).map(([where, rows]) => [
    h("h3", { class: "hs-quiet" }, where),
    h("dl", { class: "hs-keys" }, rows.map(row)),
  ]);
}

function action({ key, ctrlKey, metaKey, shiftKey, altKey, target }, stage) {
  const { store, player, plane, presenter, drawer } = stage;
  const letter = key.toLowerCase();
  if (altKey) return null;
  // A clicker has to work whichever control was used last.
  if (key === "PageDown" || key === "PageUp")
    return !ctrlKey && (() => presenter.turn(key === "PageUp" ? -1 : 1));
  if (key === "Escape" && drawer.name) return () => drawer.close();
  const typing = target.closest("input[type=text], textarea");
  const resting = target.matches(".hs-typed") ? !isTyping() : stage.table.resting;
  if (typing && !((ctrlKey || metaKey) && resting)) return null;
  if (ctrlKey || metaKey) {
    if (letter === "y" || (letter === "z" && shiftKey))
      return () => stage.table.afterEntries(() => store.redo());
    return letter === "z" && (() => stage.table.afterEntries(() => store.undo()));
  }
  const tool = Object.keys(TOOL_HELP).find((name) => TOOL_HELP[name][1] === letter);
  if (tool) return () => stage.choose({ tool });
  const cursor = [plane, ...stage.charts.values()].some(({ surface }) => surface.cursor.at);
  const spaceIsFree = !target.closest("button, summary, select, a, input:not([type=range])");
  const arrowsAreFree = !target.closest("input, pre, .hs-table, .hs-grip") && !cursor;
  return {
    1: () => stage.chooseClass(1),
    2: () => stage.chooseClass(-1),
    v: () => plane.surface.canvas.focus({ focusVisible: true }),
    g: () => stage.choose({ snap: !plane.snap }),
    f: () => stage.send("fit", null),
    h: () => stage.send("hidden", !stage.picture?.teaching.hidden),
    m: () => presenter.present(!presenter.presenting),
    escape: presenter.presenting && !cursor && (() => presenter.present(false)),
    "?": () => drawer.toggle("keys"),
    "+": () => plane.zoom(1.4),
    "=": () => plane.zoom(1.4),
    "-": () => plane.zoom(1 / 1.4),
    " ": spaceIsFree && (() => (player.playing ? player.pause() : player.play())),
    arrowleft: arrowsAreFree && (() => player.move(-1)),
    arrowright: arrowsAreFree && (() => player.move(1)),
  }[letter];
}

/** Whether an event is meant for the stage, and not for something else on the page. */
export function concerns(stage, { target }) {
  const near = stage.root.contains(target) || target.contains(stage.root) || target.closest("header");
  return Boolean(near) && stage.root.isConnected;
}

export function listenForKeys(stage) {
  const onKey = (event) => {
    const act = concerns(stage, event) && action(event, stage);
    if (!act) return;
    // Streamlit has shortcuts of its own on some of these letters.
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  addEventListener("keydown", onKey, { capture: true, signal: stage.signal });
}
