/** The controls and panels that a picture declares. */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { slider } from "./slider.js";

/** Words between asterisks are stressed. */
export function stressed(text) {
  return text.split("*").map((part, i) => (i % 2 ? h("strong", {}, part) : part));
}

const BLOCKS = {
  slider,

  choice({ name, label, value, options, help, menu }, stage) {
    const entries = Object.entries(options);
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
    const buttons = entries.map(([key, text]) =>
      h("button", { key, "aria-pressed": key === value, onclick: () => stage.send(name, key) }, text),
    );
    const props = { key: name, class: "hs-field", role: "group", "aria-label": label || name, title: help };
    return h("div", props, caption, h("div", { class: "hs-segments" }, buttons));
  },

  toggle({ name, label, value, help }, stage) {
    const props = { key: name, class: "hs-toggle", role: "switch", "aria-checked": value, title: help };
    return h("button", { ...props, onclick: () => stage.send(name, !value) }, label);
  },

  button({ name, label, value, help }, stage) {
    return h(
      "button",
      { key: name, class: "hs-button", title: help, onclick: () => stage.send(name, value) },
      label,
    );
  },

  group({ blocks: inner, label }, stage) {
    if (!label) return h("div", { class: "hs-row" }, blocks(inner, stage));
    const contents = h("div", { class: "hs-folded" }, blocks(inner, stage));
    return h("details", { key: label }, h("summary", { class: "hs-button" }, label), contents);
  },

  readouts({ rows }) {
    const row = ({ label, value, help }) =>
      h("div", { key: label, title: help || undefined }, h("dt", {}, label), h("dd", {}, value));
    return h("dl", { class: "hs-readouts" }, rows.map(row));
  },

  text({ text, quiet }) {
    return h("p", { class: quiet ? "hs-text hs-quiet" : "hs-text" }, stressed(text));
  },

  key({ entries }) {
    const items = entries.map(([shape, colour, text]) => h("li", {}, icon(shape, colour), text));
    return items.length > 0 && h("ul", { class: "hs-key" }, items);
  },
};

/** Describe a list of blocks, whose events go to the stage. */
export function blocks(list, stage) {
  return list.map((block) => BLOCKS[block.kind](block, stage));
}
