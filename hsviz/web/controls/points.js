/** The table in which exact coordinates are typed. */

import { brief, overlaid } from "#web/controls/cells.js";
import { classIcon, iconButton } from "#web/controls/icons.js";
import { h } from "#web/dom.js";
import { beforeFrame } from "#web/frames.js";

const ROW = 2; // em
const LEAST_TYPE = 12; // pixels
const SPARE = 4; // rows beyond each edge; only those near the view exist, since there may be 50,000
const AXES = ["x", "y"];
const NEW = -1; // the index of the row that adds a point
const STEPS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

export class PointTable {
  open = false;
  #stage;
  /** The cell that has the focus: `{index, axis}`, and its `text` once it is typed in. */
  #cell = null;
  #draft = ["", ""];
  #entries = new Set(); // what Python is still reading
  #refused = []; // each `{index, axis, text}`, which its cell shows while it still has the same `value`

  constructor(stage) {
    this.#stage = stage;
    // A press on the plane acts before the cell loses the focus, and may move or renumber its point.
    const onPress = ({ target }) => target.closest(".hs-points") || this.#commit();
    addEventListener("pointerdown", onPress, { capture: true, signal: stage.signal });
  }

  toggle() {
    this.open = !this.open;
    this.#stage.refresh();
  }

  /** Whether the focus is in a cell that nothing has been typed in, so that Ctrl+Z is for the drawing. */
  get resting() {
    const cell = this.#cell;
    return Boolean(cell) && (cell.index === NEW ? !this.#draft[cell.axis] : cell.text === undefined);
  }

  /** Do something once all that was entered has been applied. */
  async afterEntries(act) {
    if (this.#entries.size) await this.#stage.scheduler.request({ cells: ["0", 0] });
    act();
  }

  #refusal(index, axis) {
    const value = this.#stage.plane.points[index]?.[axis];
    return this.#refused.find((each) => each.index === index && each.axis === axis && each.value === value);
  }

  /** Forget what a cell was refused. The message stays while it may be about another cell. */
  #withdraw(index, axis) {
    const own = this.#refusal(index, axis);
    this.#refused = this.#refused.filter((each) => each !== own && this.#refusal(each.index, each.axis));
    if (!this.#refused.length) this.#stage.complain("");
  }

  /** Have Python read cells, and lay them over the points from `index` on. Resolves to whether that worked. */
  async #enter(text, index, axis) {
    const stage = this.#stage;
    const { plane, store } = stage;
    const { label } = plane;
    const [earlier, epoch, entry] = [plane.points, store.epoch, { index, axis, text }];
    this.#withdraw(index, axis);
    this.#entries.add(entry);
    const { rows } = await stage.scheduler.request({ cells: [text, axis] });
    this.#entries.delete(entry);
    stage.refresh();
    if (!rows || epoch !== store.epoch) return Boolean(rows);
    const before = plane.points;
    // Meanwhile points may have been erased, and this one renumbered or erased with them.
    const kept = before.length < earlier.length ? before.indexOf(earlier[index]) : index;
    const first = index === NEW ? before.length : kept;
    if (first < 0) return true;
    const points = overlaid(before, first, rows, label);
    if (typeof points === "string") return stage.complain(points);
    const written = points.filter((each, k) => each !== before[k]);
    if (written.length) plane.setPoints(points, {});
    const { x, y } = plane.surface.viewport;
    const unseen = (row) => [x, y].some(([low, high], k) => row[k] < low || row[k] > high);
    if (plane.points !== before && written.some(unseen)) stage.send("fit", null);
    return true;
  }

  /** The focus moves on at once and never comes back, since the next value may be half typed. */
  async #commit() {
    const { index, axis, text } = this.#cell ?? {};
    if (text === undefined || !this.#stage.plane.points[index]) return;
    this.#cell.text = undefined;
    const value = this.#stage.plane.points[index][axis];
    if (!(await this.#enter(text, index, axis))) this.#refused.push({ index, axis, text, value });
  }

  /** Several cells fill across and down, and add points past the end. */
  #onPaste(event, index, axis) {
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    if (!/[\t\n\r]/.test(text)) return;
    event.preventDefault();
    this.#cell.text = undefined;
    this.#enter(text, index, axis);
  }

  async #add() {
    const draft = this.#draft;
    const empty = draft.findIndex((text) => !text.trim());
    if (empty >= 0) return this.#go(NEW, empty);
    this.#draft = ["", ""];
    for (const axis of [1, 0]) this.#go(NEW, axis, "");
    if (await this.#enter(draft.join("\t"), NEW, 0))
      beforeFrame(() => this.#find(".hs-rows")?.scrollTo(0, 1e9));
    else if (!this.#draft.some(Boolean)) this.#draft = draft;
  }

  #find(selector) {
    return this.#stage.root.querySelector(`.hs-points ${selector}`);
  }

  #go(index, axis, text = undefined) {
    const input = this.#find(`[data-cell="${index} ${axis}"]`);
    input?.focus();
    if (input && text !== undefined) input.value = text;
    input?.select();
  }

  #onKey(event, index, axis) {
    const { points } = this.#stage.plane;
    const step = STEPS[event.key];
    if (event.key === "Escape") {
      if (index === NEW) this.#draft = ["", ""];
      this.#cell = { index, axis };
      event.target.value = points[index]?.[axis] ?? "";
      event.target.select();
      this.#withdraw(index, axis);
      this.#stage.refresh();
    } else if (index === NEW && event.key === "Enter") this.#add();
    else if (step) {
      event.preventDefault();
      const next = (index === NEW ? points.length : index) + step;
      this.#commit();
      if (next >= 0) this.#go(next < points.length ? next : NEW, axis);
    }
  }

  #input(index, axis, value) {
    const here = this.#cell?.index === index && this.#cell.axis === axis;
    const unread = [...this.#entries].findLast((entry) => entry.index === index && entry.axis === axis);
    const refused = this.#refusal(index, axis);
    const settled = unread?.text.split(/[\t\n\r]/)[0] || (refused?.text ?? (here ? value : brief(value)));
    const shown = String(index === NEW ? value : ((here ? this.#cell.text : undefined) ?? settled));
    return h("input", {
      type: "text",
      "data-cell": `${index} ${axis}`,
      "aria-label": `${AXES[axis]} of ${index === NEW ? "a new point" : `point ${index + 1}`}`,
      placeholder: index === NEW && AXES[axis],
      "aria-invalid": Boolean(refused),
      autocomplete: "off",
      spellcheck: "false",
      ref: (input) => {
        if (input.value === shown) return;
        input.value = shown;
        if (here) input.select();
      },
      onfocus: ({ target }) => {
        this.#cell = { index, axis };
        this.#stage.point(index);
        target.value = index === NEW ? this.#draft[axis] : (refused?.text ?? value);
        target.select();
      },
      oninput: ({ target }) => {
        if (index === NEW) this.#draft[axis] = target.value;
        else this.#cell = { index, axis, text: target.value };
      },
      onblur: () => {
        this.#commit();
        this.#cell = null;
        this.#stage.point(-1);
        this.#stage.refresh();
      },
      onkeydown: (event) => this.#onKey(event, index, axis),
      onpaste: (event) => this.#onPaste(event, index, axis),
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
    // A click first commits what was being typed, so it waits for that, and looks the point up again.
    const edit = (change) => () =>
      this.afterEntries(() => stage.plane.setPoints(change(stage.plane.points), {}));
    const relabel = edit((points) => points.with(index, points[index].with(2, -point[2])));
    const remove = iconButton(
      "close",
      `Delete point ${index + 1}`,
      edit((points) => points.toSpliced(index, 1)),
    );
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

  #inView() {
    const rows = this.#find(".hs-rows");
    const height = ROW * (rows ? parseFloat(getComputedStyle(rows).fontSize) : LEAST_TYPE);
    const first = Math.floor((rows?.scrollTop ?? 0) / height);
    const count = Math.ceil(innerHeight / height);
    // When points go, the list springs back up.
    const start = Math.min(first, this.#stage.plane.points.length - count) - SPARE;
    return Array.from({ length: count + 2 * SPARE }, (_, k) => Math.max(0, start) + k);
  }

  describe() {
    const stage = this.#stage;
    const { points, label, editable } = stage.plane;
    if (!this.open || !editable) return null;
    const focused = Number(document.activeElement.closest(".hs-rows [role=row]")?.ariaRowIndex) - 2;
    if (focused >= points.length) this.#go(NEW, 0);
    const reachable = [focused - 1, focused, focused + 1, points.length - 1]; // by an arrow key
    const indices = [...new Set([...this.#inView(), ...reachable])].filter((index) => points[index]);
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
        { key: "rows", class: "hs-rows", role: "rowgroup", onscroll: () => stage.refresh() },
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
