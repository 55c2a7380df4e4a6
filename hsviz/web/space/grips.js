/** Handles in the 3D view. Each is a button over the plot, and moves in the plane of the screen. */

import { h } from "#web/dom.js";
import { follow } from "#web/controls/dragging.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 8; // pixels

/** A function from a move on the screen to the place that a grip then has. */
function mover({ at }, { box, shape }, project) {
  const units = box.map(([low, high], k) => (high - low) / shape[k]);
  const origin = project(at);
  // The view is orthographic, so these rows are the screen's right and down, each `size` pixels long.
  const moves = units.map((unit, k) => project(at.with(k, at[k] + unit)).map((v, axis) => v - origin[axis]));
  const size = moves.reduce((sum, [right]) => sum + right * right, 0);
  return (right, down) =>
    at.map((value, k) => value + (units[k] * (moves[k][0] * right + moves[k][1] * down)) / size);
}

/** `project` gives the pixel of a place. */
export function grips(space, stage, project) {
  return space.grips.map((grip) => {
    const [x, y] = project(grip.at);
    const send = (place, gesture) => stage.send(grip.name, [place, grip.given], gesture);
    const onpointerdown = (down) => {
      const move = mover(grip, space, project);
      follow(down, stage, ({ clientX, clientY }, gesture) =>
        send(move(clientX - down.clientX, clientY - down.clientY), gesture),
      );
    };
    const onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      send(mover(grip, space, project)(...ARROWS[event.key].map((way) => way * STRIDE)));
    };
    const place = `left: clamp(1.2em, ${x}px, 100% - 1.2em); top: clamp(1.2em, ${y}px, 100% - 1.2em)`;
    const props = { key: grip.name, class: "hs-grip", style: place, onpointerdown, onkeydown };
    return h("button", { ...props, "aria-label": `${grip.label} the plane` }, h("span", {}, grip.label));
  });
}
