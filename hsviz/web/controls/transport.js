/** The bar that plays, steps and scrubs a run. */

import { follow, shareAlong } from "#web/controls/dragging.js";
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

/** A finger that scrolls over the bar must not move it, so the stage follows the pointer itself. */
function scrubber(stage, position) {
  const { player } = stage;
  const { steps, bands } = player.timeline;
  const onpointerdown = (down) => {
    const input = down.currentTarget.firstChild;
    const move = (event) => player.seek(Math.round(steps * shareAlong(input, event)));
    if (!steps) return;
    input.focus({ preventScroll: true, focusVisible: false });
    follow(down, stage, move, { slider: true });
  };
  const input = h("input", {
    type: "range",
    "aria-label": "Timeline",
    "aria-valuetext": position,
    min: 0,
    max: steps,
    disabled: !steps,
    style: track(bands),
    value: player.step,
    oninput: ({ target }) => player.seek(Number(target.value)),
  });
  return h("div", { class: "hs-rail hs-timeline", onpointerdown }, input);
}

function speeds(player) {
  const option = (speed) =>
    h("option", { value: speed }, speed ? `${grouped.format(speed)} a second` : "Auto speed");
  const onchange = ({ target }) => player.setSpeed(Number(target.value));
  return h("select", { "aria-label": "Speed", value: player.speed, onchange }, SPEEDS.map(option));
}

/** The bar's contents. An animation counts its parts, and has fewer buttons. */
export function transport(stage) {
  const { player } = stage;
  const { steps, noun, stops } = player.timeline;
  const { step, playing } = player;
  const button = (name, label, onclick, props) =>
    iconButton(name, label, onclick, { disabled: !steps, ...props });
  const [at, of] = stops.length ? [stops.findIndex((stop) => stop >= step), stops.length - 1] : [step, steps];
  const position = `${noun} ${grouped.format(at)} of ${grouped.format(of)}`;
  const width = `min-width: ${noun.length + 4 + 2 * grouped.format(of).length}ch`;
  return [
    button("first", "Go to the start", () => player.seek(0)),
    button("back", "Step back", () => player.move(-1)),
    playing
      ? button("pause", "Pause", () => player.pause(), { class: "hs-play" })
      : button("play", "Play", () => player.play(), { class: "hs-play" }),
    button("forward", "Step forward", () => player.move(1)),
    button("last", "Go to the end", () => player.seek(Infinity)),
    scrubber(stage, position),
    h("span", { class: "hs-position", style: width }, position),
    !stops.length && speeds(player),
  ];
}
