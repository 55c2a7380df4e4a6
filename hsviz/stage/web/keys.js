/** Keyboard shortcuts. */

import { TOOL_HELP } from "./toolbar.js";

function action({ key, ctrlKey, metaKey, shiftKey, altKey, target }, stage) {
  const { store, player, plane } = stage;
  const letter = key.toLowerCase();
  if (altKey) return null;
  if (ctrlKey || metaKey) {
    if (letter === "y" || (letter === "z" && shiftKey)) return () => store.redo();
    return letter === "z" && (() => store.undo());
  }
  const tool = Object.keys(TOOL_HELP).find((name) => TOOL_HELP[name][1] === letter);
  if (tool) return () => stage.choose({ tool });
  const spaceIsFree = !target.closest("button, summary, a");
  const arrowsAreFree = !target.closest("input");
  return {
    1: () => stage.chooseClass(1),
    2: () => stage.chooseClass(-1),
    g: () => stage.choose({ snap: !plane.snap }),
    f: () => stage.send("fit", null),
    "+": () => plane.zoom(1.4),
    "-": () => plane.zoom(1 / 1.4),
    " ": spaceIsFree && (() => (player.playing ? player.pause() : player.play())),
    arrowleft: arrowsAreFree && (() => player.seek(player.step - 1)),
    arrowright: arrowsAreFree && (() => player.seek(player.step + 1)),
  }[letter];
}

/** Listen for keys that are not meant for a field, or for something outside the stage. */
export function listenForKeys(stage) {
  const onKey = (event) => {
    const { target } = event;
    const ours = stage.root.contains(target) || target.contains(stage.root);
    if (!ours || !stage.root.isConnected || target.closest("input[type=number], select")) return;
    const act = action(event, stage);
    if (!act) return;
    // Streamlit has shortcuts of its own on some of these letters.
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  addEventListener("keydown", onKey, { capture: true });
}
