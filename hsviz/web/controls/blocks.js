/** The controls and panels that a picture declares. */

import { ANSWERS } from "#web/controls/answers.js";
import { COURSE } from "#web/controls/course.js";
import { PANELS } from "#web/controls/panels.js";
import { slider } from "#web/controls/slider.js";
import { h } from "#web/dom.js";
import { chart } from "#web/plane/chart.js";

const path = (lines) => lines.map((line) => `M${line.map(([x, y]) => `${x} ${-y}`).join("L")}`).join("");

function shut({ currentTarget: { parentNode: details } }) {
  details.open = false;
  details.firstChild.focus();
}

const BLOCKS = {
  ...PANELS,
  ...COURSE,
  ...ANSWERS,
  chart,
  slider,

  cards({ name, label, value, cards }, stage) {
    const card = ({ value: key, label: text, help, colour, area, curves }) =>
      h(
        "button",
        {
          key,
          title: help,
          "aria-pressed": key === value,
          style: `--hs-card: ${colour}`,
          onclick: () => stage.send(name, key),
        },
        h(
          "svg",
          { viewBox: "-1 -1 2 2", "aria-hidden": true },
          h("path", { d: path(area) }),
          h("path", { d: path(curves) }),
        ),
        text,
      );
    return h("div", { key: name, class: "hs-cards", role: "group", "aria-label": label }, cards.map(card));
  },

  choice({ name, label, value, options, help, menu, more }, stage) {
    const entries = Array.isArray(options) ? options : Object.entries(options);
    const caption = label && h("span", { class: "hs-caption" }, label);
    if (menu) {
      const onchange = ({ target }) => stage.send(name, target.value);
      const items = entries.map(([key, text]) => h("option", { key, value: key, disabled: !key }, text));
      const select = h(
        "select",
        { "aria-label": label, value: stage.owes(name) ? undefined : value, onchange },
        items,
      );
      return h("label", { key: name, class: "hs-field", title: help }, caption, select);
    }
    const button = ([key, text]) =>
      h("button", { key, "aria-pressed": key === value, onclick: () => stage.send(name, key) }, text);
    const buttons = entries.filter(([key]) => !more.includes(key)).map(button);
    const folded = entries.filter(([key]) => more.includes(key));
    const chosen = folded.find(([key]) => key === value);
    const menuOfMore = h(
      "details",
      { class: "hs-menu" },
      h("summary", { "data-chosen": Boolean(chosen) }, chosen?.[1] ?? "More"),
      h("div", { class: "hs-folded", onclick: shut }, folded.map(button)),
    );
    const props = {
      key: name,
      class: "hs-field",
      role: "group",
      "aria-label": label || name[0].toUpperCase() + name.slice(1).replace("_", " "),
      title: help,
    };
    return h(
      "div",
      props,
      caption,
      h("div", { class: "hs-segments" }, buttons, more.length > 0 && menuOfMore),
    );
  },

  toggle({ name, label, value, help }, stage) {
    const props = { key: name, class: "hs-toggle", role: "switch", "aria-checked": value, title: help };
    return h("button", { ...props, onclick: () => stage.send(name, !value) }, label);
  },

  button({ name, label, value, help, primary }, stage) {
    return h(
      "button",
      {
        key: label,
        class: "hs-button",
        "data-primary": primary,
        title: help || undefined,
        onclick: () => stage.send(name, value),
      },
      label,
    );
  },

  group({ blocks: inner, label, changed }, stage) {
    if (!label) return h("div", { key: "row", class: "hs-row" }, blocks(inner, stage));
    const contents = h("div", { class: "hs-folded" }, blocks(inner, stage));
    return h(
      "details",
      { key: label, ontoggle: ({ target }) => stage.unfolded?.(target) },
      h("summary", { class: "hs-button", "data-changed": changed }, label),
      contents,
    );
  },
};

/** Describe a list of blocks, whose events go to the stage. */
export function blocks(list, stage) {
  return list.map((block) => BLOCKS[block.kind](block, stage));
}
