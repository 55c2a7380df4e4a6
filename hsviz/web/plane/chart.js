/** Charts: the marks of the 2D view, on axes of their own. They repaint in the same frame as the plane. */

import { h } from "#web/dom.js";
import { CURSOR_HELP } from "#web/plane/cursor.js";
import * as paint from "#web/plane/paint.js";
import { Surface } from "#web/plane/surface.js";
import { Viewport } from "#web/plane/viewport.js";

/**
 * Widen one range, so that a unit is as long on both axes.
 * @type {(x: any, y: any, box: number[]) => number[][]}
 */
function equalised(x, y, [, , width, height]) {
  const unit = Math.max((x[1] - x[0]) / width, (y[1] - y[0]) / height);
  const widened = ([low, high], length) => [-1, 1].map((side) => (low + high + side * unit * length) / 2);
  return [widened(x, width), widened(y, height)];
}

class Chart {
  #stage;
  #block = null;

  constructor(stage, name) {
    this.#stage = stage;
    this.surface = new Surface(stage, { "data-chart": name }, (brush) => this.#paint(brush));
    const begin = (pixel, { button }) => {
      const handle = button === 0 && this.surface.handleAt(pixel);
      if (handle) return this.surface.grab(handle, pixel, this.surface.place);
      if (button !== 0 || !this.#block.pick) return null;
      const gesture = { move: (to) => stage.send(this.#block.pick, this.surface.place(...to), gesture) };
      gesture.move(pixel);
      return gesture;
    };
    const hover = (pixel) => {
      this.surface.canvas.style.cursor =
        pixel && this.surface.handleAt(pixel) ? "grab" : this.#block.pick && "pointer";
      stage.focus(pixel && this.surface.focusAt(pixel));
    };
    this.surface.track(begin, hover);
  }

  show(block) {
    const { canvas } = this.surface;
    canvas.style.opacity = block.unready ? 0.45 : "";
    if (block === this.#block || (block.unready && this.#block?.unready === false)) return;
    this.#block = block;
    this.surface.marks = block.marks;
    const handled = Boolean(block.pick) || block.marks.some((mark) => mark.kind === "handle");
    canvas.role = handled ? "application" : "img";
    canvas.tabIndex = handled ? 0 : -1;
    canvas.ariaLabel = `${block.title || block.name}${handled ? `. ${CURSOR_HELP}` : ""}`;
    this.surface.repaint();
  }

  #paint(brush) {
    const { width, height } = this.surface;
    const { ctx, colours, zoom } = brush;
    const { x, y, marks, equal, points } = this.#block;
    const axes = x.ticks?.length !== 0;
    const [left, below, pad] = (axes ? [40, x.label ? 32 : 18, 7] : [0, 0, 0]).map((length) => length * zoom);
    const box = [left, pad, Math.max(1, width - left - pad), Math.max(1, height - below - pad)];
    const [wide, tall] = equal ? equalised(x.range, y.range, box) : [x.range, y.range];
    const viewport = (brush.viewport = this.surface.viewport = new Viewport(wide, tall, box));
    const xs = x.ticks ?? paint.ticks(viewport.x, viewport.scaleX, 45 * zoom, x.whole);
    const ys = y.ticks ?? paint.ticks(viewport.y, viewport.scaleY, 26 * zoom, y.whole, 0);
    paint.rules(brush, ...[xs, ys].map((ticks) => ticks.map(([value]) => value)), colours.grid);
    const write = (...words) => paint.write(brush, ...words, 400, 12);
    const floor = box[1] + box[3];
    for (const [value, text] of xs) {
      const [at] = viewport.toPixels(value, 0);
      write(text, at, floor + 3 * zoom, colours.muted, at > width - 20 * zoom ? "right" : "center", "top");
    }
    for (const [value, text] of ys)
      write(text, left - 4, viewport.toPixels(0, value)[1], colours.muted, "right", "middle");
    if (x.label) write(x.label, left + box[2] / 2, height, colours.muted, "center", "bottom");

    ctx.save();
    ctx.beginPath();
    ctx.rect(box[0] - 1, box[1] - pad, box[2] + 1 + pad, box[3] + pad + 2);
    ctx.clip();
    const shown = points ? this.#stage.plane.shown : [];
    paint.marks(brush, marks, shown, () => paint.points(brush, shown));
    ctx.restore();
  }
}

/** Describe a chart block. Its canvas is kept, by name, in `stage.charts`. */
export function chart(block, stage) {
  const { name, title, height } = block;
  if (!stage.charts.has(name)) stage.charts.set(name, new Chart(stage, name));
  const made = stage.charts.get(name);
  const ref = (parent) => {
    if (made.surface.canvas.parentNode !== parent) parent.replaceChildren(made.surface.canvas);
    made.show(block);
  };
  return h(
    "figure",
    { key: name, class: "hs-chart", style: `min-height: ${height}em` },
    title && h("figcaption", {}, title),
    h("div", { class: "hs-canvas", ref }),
  );
}
