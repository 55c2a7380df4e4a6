/** A slider that reports while it moves, with a box in which its value can be typed. */

import { follow, shareAlong } from "#web/controls/dragging.js";
import { h } from "#web/dom.js";

const MAGNET = 0.015; // of the track: how near the thumb must come to a stop to snap to it

/** The sliders that a pointer is holding, with their scales, and the boxes that are being typed in. */
const held = new Map();
const typing = new Set();

/** Whether a box holds something that has not been entered. */
export const isTyping = () => typing.size > 0;

export function slider(block, stage) {
  const { name, label, value, help, log, stops } = block;
  const { low, high, step } = held.get(name) ?? block; // a scale must not change under the hand
  const along = log ? Math.log10 : (x) => x;
  const [min, max] = [along(low), along(high)];

  const valueAt = (position) => (log ? Number((10 ** position).toPrecision(3)) : position);

  // The stage moves the thumb itself: it then hears of a move sooner, and the thumb can stick at a stop.
  const onpointerdown = (down) => {
    const input = down.currentTarget.querySelector("input");
    const move = (event, gesture) => {
      const position = min + shareAlong(input, event) * (max - min);
      const gap = (stop) => Math.abs(along(stop) - position);
      const [stop] = stops.filter((s) => gap(s) <= MAGNET * (max - min)).sort((a, b) => gap(a) - gap(b));
      input.value = stop === undefined ? position : along(stop);
      stage.send(name, stop ?? valueAt(Number(input.value)), gesture);
    };
    input.focus({ preventScroll: true, focusVisible: false });
    held.set(name, block);
    follow(down, stage, move, { slider: true, end: () => held.delete(name) });
  };
  const oninput = ({ target }) => held.has(name) || stage.send(name, valueAt(Number(target.value)));
  const onchange = ({ target }) => {
    typing.delete(name);
    stage.send("typed", [name, target.value]);
  };

  const shown = Number.isInteger(value) ? value : Number(value.toPrecision(4));
  const busy = held.has(name) || stage.owes(name);
  const range = { type: "range", "aria-label": label, "aria-valuetext": String(shown), min, max, step };
  const notches = stops.filter((stop) => stop >= low && stop <= high);
  return h(
    "div",
    { key: name, class: "hs-slider", title: help },
    h("span", { class: "hs-caption" }, label),
    h(
      "div",
      { class: "hs-rail", onpointerdown },
      notches.map((stop) => h("i", { style: `--at: ${(along(stop) - min) / (max - min)}` })),
      h("input", { ...range, value: busy ? undefined : along(value), oninput }),
    ),
    h("input", {
      type: "text",
      class: "hs-typed",
      autocomplete: "off",
      inputmode: low >= 0 && "decimal", // a phone's keypad has no minus
      "aria-label": `${label}, typed`,
      value: typing.has(name) || (busy && !held.has(name)) ? undefined : shown,
      oninput: () => typing.add(name),
      onblur: () => typing.delete(name),
      onchange,
    }),
  );
}
