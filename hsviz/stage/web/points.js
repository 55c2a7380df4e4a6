/** The table in which exact coordinates are typed. Like the drawing tools, it edits the scene directly. */

import { limits } from "./config.js";
import { h } from "./dom.js";
import { beforeFrame } from "./frames.js";
import { classIcon, iconButton } from "./icons.js";

const ROW = 2; // em
const SPARE = 4; // rows beyond each edge; only those near the view exist, since there may be 50,000
const WIDTH = 8; // characters
const AXES = ["x", "y"];
const NEW = -1; // the index of the row that adds a point
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

/** A typed coordinate, or a sentence on why it is none. */
function read(typed) {
  const text = typed.trim().replaceAll("−", "-");
  if (!text) return "A coordinate cannot be empty.";
  if (!DECIMAL.test(text)) return `“${text.slice(0, 30)}” is not a number such as 2, −0.75 or 1e-3.`;
  const most = limits.coordinate;
  return Math.abs(text) <= most ? Number(text) + 0 : `A coordinate must be within ±${most.toExponential()}.`;
}

/** A coordinate as it is shown until its cell has the focus. Cutting it short would hide its exponent. */
function brief(value) {
  if (String(value).length <= WIDTH) return value;
  const rounded = [6, 5, 4, 3, 2].map((figures) => `≈${Number(value.toPrecision(figures))}`);
  return rounded.find((text) => text.length <= WIDTH) ?? `≈${value.toExponential(1)}`;
}

export class PointTable {
  open = false;
  #stage;
  #first = 0;
  #visible = 30;
  /** The cell that has the focus: `{index, axis}`, and its `text` and `point` once it is typed in. */
  #cell = null;
  #draft = ["", ""];

  constructor(stage) {
    this.#stage = stage;
  }

  toggle() {
    this.open = !this.open;
    this.#first = 0;
    this.#stage.refresh();
  }

  /** Whether the focus is in a cell that nothing has been typed in, so that Ctrl+Z is for the drawing. */
  get resting() {
    const cell = this.#cell;
    return Boolean(cell) && (cell.index === NEW ? !this.#draft[cell.axis] : cell.text === undefined);
  }

  #put(index, point) {
    const { plane } = this.#stage;
    plane.setPoints(plane.points.toSpliced(index, 1, ...(point ? [point] : [])), {});
  }

  #place(index, point) {
    const stage = this.#stage;
    const { x, y } = stage.plane.surface.viewport;
    stage.complain("");
    this.#put(index, point);
    if ([x, y].some(([low, high], axis) => point[axis] < low || point[axis] > high)) stage.send("fit", null);
  }

  /** Returns false if what was typed is no coordinate. */
  #commit() {
    const { point, axis, text } = this.#cell ?? {};
    if (text === undefined) return true;
    // A press on the plane acts before the cell loses the focus, and may have renumbered the points.
    const index = this.#stage.plane.points.indexOf(point);
    const value = read(text);
    if (typeof value === "string") {
      this.#stage.complain(value);
      return false;
    }
    this.#cell.text = undefined;
    if (index >= 0 && value !== point[axis]) this.#place(index, point.with(axis, value));
    return true;
  }

  #add() {
    const { plane } = this.#stage;
    const values = this.#draft.map(read);
    const bad = values.findIndex((value) => typeof value === "string");
    if (bad >= 0) {
      if (this.#draft[bad].trim()) this.#stage.complain(values[bad]);
      return this.#go(NEW, bad);
    }
    this.#draft = ["", ""];
    this.#place(plane.points.length, [...values, plane.label]);
    this.#go(NEW, 0);
    beforeFrame(() => this.#find(".hs-rows")?.scrollTo(0, 1e9));
  }

  #find(selector) {
    return this.#stage.root.querySelector(`.hs-points ${selector}`);
  }

  #go(index, axis) {
    const input = this.#find(`[data-cell="${index} ${axis}"]`);
    input?.focus();
    input?.select();
  }

  #onKey(event, index, axis) {
    const step = STEPS[event.key];
    if (event.key === "Escape") {
      if (index === NEW) this.#draft = ["", ""];
      if (this.#cell) this.#cell.text = undefined;
      this.#stage.complain("");
    } else if (index === NEW) {
      if (event.key === "Enter") this.#add();
    } else if (step) {
      event.preventDefault();
      const next = index + step;
      if (this.#commit() && next >= 0) this.#go(next < this.#stage.plane.points.length ? next : NEW, axis);
    }
  }

  #input(index, axis, value) {
    const here = this.#cell?.index === index && this.#cell.axis === axis;
    return h("input", {
      type: "text",
      "data-cell": `${index} ${axis}`,
      "aria-label": `${AXES[axis]} of ${index === NEW ? "a new point" : `point ${index + 1}`}`,
      placeholder: index === NEW && AXES[axis],
      autocomplete: "off",
      spellcheck: "false",
      value: here ? (this.#cell.text ?? value) : index === NEW ? value : brief(value),
      onfocus: ({ target }) => {
        this.#cell = { index, axis };
        this.#stage.point(index);
        target.value = value;
        target.select();
      },
      oninput: ({ target }) => {
        if (index === NEW) this.#draft[axis] = target.value;
        else this.#cell = { index, axis, text: target.value, point: this.#stage.plane.points[index] };
      },
      onblur: () => {
        this.#commit();
        this.#cell = null;
        this.#stage.point(-1);
        this.#stage.refresh();
      },
      onkeydown: (event) => this.#onKey(event, index, axis),
    });
  }

  #cells(index, values, label, relabel, last) {
    const whose = index === NEW ? "New points are" : `Point ${index + 1} is`;
    const props = {
      class: "hs-plain",
      "aria-label": `${whose} ${label > 0 ? "blue" : "orange"}`,
      title: "Change the class",
      onclick: relabel,
    };
    return [
      index === NEW ? "New" : index + 1,
      ...AXES.map((_, axis) => this.#input(index, axis, values[axis])),
      h("button", props, classIcon(label)),
      last,
    ].map((content) => h("span", { role: "cell" }, content));
  }

  #row(index) {
    const stage = this.#stage;
    const point = stage.plane.points[index];
    // A click first commits what was being typed, so the point is looked up again.
    const relabel = () => this.#put(index, stage.plane.points[index].with(2, -stage.plane.points[index][2]));
    const remove = iconButton("close", `Delete point ${index + 1}`, () => this.#put(index, null));
    const props = {
      key: index,
      role: "row",
      "aria-rowindex": index + 2,
      "data-pointed": index === stage.pointed,
      style: `top: ${index * ROW}em`,
      onpointerenter: () => stage.point(index),
      onpointerleave: () => stage.point(-1),
    };
    return h("div", props, this.#cells(index, point, point[2], relabel, remove));
  }

  #onScroll = ({ target }) => {
    const height = ROW * parseFloat(getComputedStyle(target).fontSize);
    this.#first = Math.floor(target.scrollTop / height);
    this.#visible = Math.ceil(target.clientHeight / height);
    this.#stage.refresh();
  };

  describe() {
    const stage = this.#stage;
    const { points, label, editable } = stage.plane;
    if (!this.open || !editable) return null;
    const near = Array.from({ length: this.#visible + 2 * SPARE }, (_, k) => this.#first - SPARE + k);
    const indices = [...new Set([...near, this.#cell?.index])].filter((index) => points[index]);
    const add = iconButton("plus", "Add the point", () => this.#add());
    return h(
      "div",
      {
        key: "points",
        class: "hs-points",
        role: "table",
        "aria-label": "Points",
        "aria-rowcount": points.length + 2,
        style: `--hs-row: ${ROW}em`,
      },
      h(
        "div",
        { role: "row", "aria-rowindex": 1 },
        ["Point", ...AXES, "Class", "Remove"].map((text) => h("span", { role: "columnheader" }, text)),
      ),
      h(
        "div",
        { key: "rows", class: "hs-rows", role: "rowgroup", onscroll: this.#onScroll },
        h(
          "div",
          { role: "none", style: `height: ${points.length * ROW}em` },
          indices.sort((a, b) => a - b).map((index) => this.#row(index)),
        ),
      ),
      h(
        "div",
        { key: "new", role: "row", "aria-rowindex": points.length + 2 },
        this.#cells(NEW, this.#draft, label, () => stage.chooseClass(-label), add),
      ),
    );
  }
}
