/** The bar that plays, steps and scrubs a run. */

import { iconButton } from "#web/controls/icons.js";
import { h } from "#web/dom.js";

const SPEEDS = [0, 1, 2, 5, 20, 60, 500, 2000, 20000];
const grouped = new Intl.NumberFormat("en");

function track(bands) {
  const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;
  const stops = bands.map(
    ([start, colour], i) => `${colour} ${percent(start)} ${percent(bands[i + 1]?.[0] ?? 1)}`,
  );
  return stops.length ? `--hs-track: linear-gradient(to right, ${stops})` : undefined;
}

/** The bar's contents for a Player. The length of a run is part of a `hidden` answer. */
export function transport(player, hidden) {
  const { steps, noun, bands } = player.timeline;
  const { step, playing } = player;
  const seeker = (name, label, target) =>
    iconButton(name, label, () => player.seek(target()), { disabled: !steps });
  const figure = (value) => (hidden && value === steps ? "?" : grouped.format(value));
  const position = `${noun} ${figure(step)} of ${figure(steps)}`;
  return [
    seeker("first", "Go to the start", () => 0),
    seeker("back", "Step back", () => player.step - 1),
    iconButton(
      playing ? "pause" : "play",
      playing ? "Pause" : "Play",
      () => (playing ? player.pause() : player.play()),
      {
        class: "hs-play",
        disabled: !steps,
      },
    ),
    seeker("forward", "Step forward", () => player.step + 1),
    seeker("last", "Go to the end", () => Infinity),
    h("input", {
      type: "range",
      class: "hs-timeline",
      "aria-label": "Timeline",
      "aria-valuetext": position,
      min: 0,
      max: steps,
      disabled: !steps,
      style: track(bands),
      value: step,
      oninput: ({ target }) => player.seek(Number(target.value)),
    }),
    h(
      "span",
      { class: "hs-position", style: `min-width: ${noun.length + 4 + 2 * grouped.format(steps).length}ch` },
      position,
    ),
    h(
      "select",
      {
        "aria-label": "Speed",
        value: player.speed,
        onchange: ({ target }) => player.setSpeed(Number(target.value)),
      },
      SPEEDS.map((speed) =>
        h("option", { value: speed }, speed ? `${grouped.format(speed)} a second` : "Auto speed"),
      ),
    ),
  ];
}
