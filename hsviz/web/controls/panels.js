/** The blocks that are for reading: text, numbers, formulas, tables and code. */

import { classIcon, icon } from "#web/controls/icons.js";
import { h } from "#web/dom.js";

/** Terms are explained, and no line breaks beside a relation. */
const worded = (text, stage) => stage.glossary.marked(text.replace(/ ([=<>≤≥]) /g, "\u00a0$1\u00a0"));

/** Words between asterisks are stressed. */
export function stressed(text, stage) {
  return text
    .split("*")
    .map((part, i) => (i % 2 ? h("strong", {}, worded(part, stage)) : worded(part, stage)));
}

function markdown(node, stage, literal = false) {
  if (!Array.isArray(node)) return literal ? node : worded(node, stage);
  const [tag, props, ...children] = node;
  if (tag === "img") return h(tag, { ...props, src: stage.images.addressOf(props["data-image"]) });
  const plain = literal || ["a", "code", "pre", "h2", "math"].includes(tag);
  return h(
    tag,
    props,
    children.map((child) => markdown(child, stage, plain)),
  );
}

/** @type {(node: any[]) => any} */
const mathml = ([tag, ...children]) =>
  h(
    tag,
    { form: tag === "mo" && "infix" },
    children.map((child) => (Array.isArray(child) ? mathml(child) : child)),
  );

/** A row that stands for a point marks it everywhere, and may be a switch for it. */
function tableRow({ cells, point, label, tone }, name, stage) {
  const linked = point !== null;
  const props = linked && {
    onpointerenter: () => stage.point(point),
    onpointerleave: () => stage.point(-1),
  };
  const onclick = () => stage.send(name, point);
  const box = { type: "checkbox", "aria-label": `Point ${point + 1}`, checked: tone !== "off", onclick };
  return h(
    "tr",
    { ...props, "data-tone": tone, "data-pointed": linked && point === stage.pointed },
    name && h("td", {}, h("input", { ...box, ref: (input) => (input.checked = box.checked) })),
    cells.map((cell, i) => h("td", {}, i === 0 && label !== 0 && classIcon(label), cell)),
  );
}

/** Copy the text before the button. navigator.clipboard is absent when a class is served over plain HTTP. */
function copy({ target }) {
  getSelection().selectAllChildren(target.previousSibling);
  document.execCommand("copy");
}

/** Each takes a block and the stage, and describes its elements. */
export const PANELS = {
  readouts({ rows }) {
    const row = ({ label, value, help }) =>
      h("div", { key: label, title: help || undefined }, h("dt", {}, label), h("dd", {}, value));
    return h("dl", { class: "hs-readouts" }, rows.map(row));
  },

  text({ text, quiet, tone }, stage) {
    const props = {
      class: quiet ? "hs-text hs-quiet" : "hs-text",
      "data-tone": tone || undefined,
      key: tone,
    };
    return h("p", props, stressed(text, stage));
  },

  prose({ nodes }, stage) {
    return h(
      "div",
      { key: "prose", class: "hs-prose" },
      nodes.map((node) => markdown(node, stage)),
    );
  },

  key({ entries }) {
    const items = entries.map(([shape, colour, text]) => h("li", {}, icon(shape, colour), text));
    return items.length > 0 && h("ul", { class: "hs-key" }, items);
  },

  formula({ lines, lit }) {
    const line = (pieces, i) => h("div", { class: i === lit ? "hs-lit" : undefined }, pieces.map(mathml));
    return h("div", { key: "formula", class: "hs-formula" }, lines.map(line));
  },

  table({ columns, rows, name, note }, stage) {
    const heads = [...(name ? ["On"] : []), ...columns].map((head) => h(head ? "th" : "td", {}, head));
    return h(
      "div",
      {
        key: `table ${columns}`,
        class: rows.length > 6 ? "hs-table hs-long" : "hs-table",
        tabindex: rows.length > 6 && 0,
      },
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, heads)),
        h(
          "tbody",
          {},
          rows.map((row) => tableRow(row, name, stage)),
        ),
      ),
      note && h("p", { class: "hs-quiet" }, note),
    );
  },

  code({ text, lit }) {
    const lines = text.split("\n").map((line, i) => h(lit.includes(i) ? "mark" : "span", {}, `${line}\n`));
    return h(
      "div",
      { key: "code", class: "hs-code" },
      h("pre", { tabindex: 0 }, lines),
      h("button", { class: "hs-button", onclick: copy }, "Copy"),
    );
  },

  address({ url }) {
    const button = h("button", { class: "hs-button", "data-primary": true, onclick: copy }, "Copy link");
    return h("div", { key: "address", class: "hs-address" }, h("code", {}, url), button);
  },

  barcode({ label, path, side }) {
    const onclick = ({ currentTarget }) => currentTarget.toggleAttribute("data-large");
    return h(
      "button",
      {
        key: "barcode",
        class: "hs-barcode",
        "aria-label": label,
        title: "Click to fill the screen",
        onclick,
      },
      h("svg", { viewBox: `0 0 ${side} ${side}`, "shape-rendering": "crispEdges" }, h("path", { d: path })),
    );
  },

  progress({ label, done }) {
    return h("label", { class: "hs-progress" }, label, h("progress", { max: 1, value: done }));
  },
};
