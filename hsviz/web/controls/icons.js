import { h } from "#web/dom.js";

const STROKES = {
  draw: "M5 3l14 7.5-6.2 2.3L10.5 19z",
  spray: "M12 12h.1M7 9h.1M15 6h.1M18 11h.1M8 16h.1M15 17h.1M10 4.5h.1M4 13h.1M11.5 20h.1M19.5 16.5h.1",
  relabel: "M4 8h15l-4-4M20 16H5l4 4",
  erase: "M9 20l-5.5-5.5L14 4l7 7-9 9zM8.5 9.5l7 7M9 20h12",
  pan: "M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5",
  snap: "M9 4v16M15 4v16M4 9h16M4 15h16",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 0 0 0 10h3",
  clear: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  close: "M6 6l12 12M18 6 6 18",
  import: "M12 4v11M8 11l4 4 4-4M5 16v4h14v-4",
  share: "M12 15V4M8 8l4-4 4 4M8 12H5v8h14v-8h-3",
  hide: "M3 12c4.5-7.5 13.5-7.5 18 0-4.5 7.5-13.5 7.5-18 0M12 9.5a2.5 2.5 0 1 0 .01 0M5 20 19 4",
  present: "M3 4h18M5 4v11h14V4M12 15v3M8 21l4-3 4 3",
  keys: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.7h.01",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  fill: "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
  shrink: "M20 10h-6V4M14 10l6-6M4 14h6v6M10 14l-6 6",
  lozenge: "M12 2.5l9.5 9.5-9.5 9.5L2.5 12z",
  ring: "M12 3a9 9 0 1 0 .01 0",
  cross: "M5 5l14 14M19 5 5 19",
  line: "M1 12h22",
  dashes: "M1 12h7M15 12h8",
};
const FILLS = {
  disc: "M12 4.5a7.5 7.5 0 1 0 .01 0",
  halo: "M12 2a10 10 0 1 0 .01 0",
  area: "M2 4h20v16H2z",
  triangle: "M12 4l8.5 15h-17z",
  diamond: "M12 3l9 9-9 9-9-9z",
  play: "M8 5l11 7-11 7z",
  pause: "M7 5h3.5v14H7zM13.5 5H17v14h-3.5z",
};

/** A small picture in the current text colour, or in `colour`. */
export function icon(name, colour) {
  const kind = name in FILLS ? "filled" : "stroked";
  const props = { viewBox: "0 0 24 24", class: `hs-icon hs-${kind} hs-icon-${name}`, "aria-hidden": true };
  return h(
    "svg",
    { ...props, style: colour && `color: ${colour}` },
    h("path", { d: FILLS[name] ?? STROKES[name] }),
  );
}

/** A button that shows only an icon. */
export function iconButton(name, label, onclick, props = {}) {
  return h("button", { class: "hs-plain", "aria-label": label, title: label, onclick, ...props }, icon(name));
}

/** The shape of a class, in its colour. */
export const classIcon = (label) =>
  label > 0 ? icon("disc", "var(--hs-positive)") : icon("triangle", "var(--hs-negative)");
