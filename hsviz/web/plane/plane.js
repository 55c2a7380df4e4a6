/** The 2D view: it paints the scene's points at once, the picture when it comes, and reads gestures. */

import { limits } from "#web/config.js";
import { beforeFrame } from "#web/frames.js";
import { CURSOR_HELP } from "#web/plane/cursor.js";
import * as paint from "#web/plane/paint.js";
import { Surface } from "#web/plane/surface.js";
import { BRUSH_RADIUS, TOOLS } from "#web/plane/tools.js";
import { clamp, multiple, multiples, roundStep, Viewport, wheelFactor } from "#web/plane/viewport.js";

const REACH = { mouse: 10, pen: 12, touch: 20 }; // how near a press must be to take hold of a point
const WHEEL_REST_MS = 200;

const FADED = 0.18;

/** What is left of a mark that belongs to earlier points. A badge or a label would now be on the wrong one. */
function faded(mark) {
  if (mark.kind === "handle") return [mark];
  return ["badges", "label"].includes(mark.kind) ? [] : [{ ...mark, opacity: FADED * mark.opacity }];
}

export class Plane {
  tool = "draw";
  label = 1;
  snap = false;
  allTools = false;
  #stage;
  #store;
  #picture = null;
  #pictured = [];
  #pointer = null;

  constructor(stage, store, onPainted) {
    this.#stage = stage;
    this.#store = store;
    const props = {
      "data-testid": "hsviz-plane",
      role: "application",
      tabindex: 0,
      "aria-label": `The plane, with its points and region. ${CURSOR_HELP}`,
    };
    const draw = (brush) => {
      this.#paint(brush);
      const picture = this.#picture;
      beforeFrame(() => onPainted(picture));
    };
    this.surface = new Surface(stage, props, draw, () => {
      const { width, height } = this.surface;
      stage.setContext({ aspect: Math.min(100, Math.max(width / height, height / width)) });
    });
    this.surface.points = () => this.shown;
    const interrupt = this.surface.track(this.#begin, this.#hover, this.#takesTouch);
    this.#listenForPinch(interrupt);
    this.#listenForWheel();
    this.surface.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get points() {
    return this.#store.scene?.points ?? [];
  }

  get editable() {
    return this.#picture?.plane.points === true && !this.#picture.plane.locked;
  }

  /** The points on show: the scene's, a picture's own, or none. */
  get shown() {
    return this.#picture?.plane.points === true ? this.points : this.#picture?.plane.points || [];
  }

  /** `points` are those that the picture was made from. */
  show(picture, points) {
    this.#picture = picture;
    if (picture.unready) return;
    this.#pictured = picture.plane.points === true ? points : this.shown;
    this.surface.marks = picture.plane.marks;
  }

  setPoints(points, gesture) {
    const most = limits.points;
    if (points.length > most)
      this.#stage.complain(`A scene holds at most ${most.toLocaleString("en")} points.`);
    else this.#store.edit({ ...this.#store.scene, points }, gesture);
  }

  pointAt(pixel, reach = REACH.mouse) {
    return this.surface.nearest(this.shown, pixel, reach * this.#stage.zoom);
  }

  /** The coordinates that a pixel stands for. */
  place = (left, top) => {
    const { coordinate } = limits;
    return this.surface
      .place(left, top)
      .map((value, k) =>
        clamp(this.snap ? multiple(value, this.#gridSteps[k]) : value, -coordinate, coordinate),
      );
  };

  get #gridSteps() {
    const { scaleX, scaleY } = this.surface.viewport;
    return [scaleX, scaleY].map((scale) => roundStep(15 / scale, [1, 2.5, 5]));
  }

  /** Move the view so that what was under the pixel `from` is under `to`, magnified by `factor`. */
  shift(from, to, factor) {
    if (this.#picture?.plane.frame) return;
    const { width, height } = this.surface;
    const { coordinate, span, finest } = limits;
    const { frame } = this.#store.view;
    const [x, y] = Viewport.framing(frame, width, height).fromPixels(...from);
    const half = clamp(
      frame[2] / factor,
      Math.max(span, finest * Math.abs(x), (finest * Math.abs(y)) / frame[3]),
      coordinate,
    );
    const unit = (2 * half) / Math.min(width, height);
    const centre = [x - (to[0] - width / 2) * unit, y + (to[1] - height / 2) * unit * frame[3]];
    this.#store.look({
      frame: [...centre.map((value) => clamp(value, -coordinate, coordinate)), half, frame[3]],
    });
  }

  zoom(factor) {
    const middle = [this.surface.width / 2, this.surface.height / 2];
    this.shift(middle, middle, factor);
  }

  #begin = (pixel, { button, shiftKey, pointerType }) => {
    if (!this.#picture) return null;
    const handle = button === 0 && this.surface.handleAt(pixel);
    if (handle) return this.surface.grab(handle, pixel, this.place);
    const picked =
      this.#picture.plane.pick && button === 0 ? this.pointAt(pixel, 1.5 * REACH[pointerType]) : -1;
    if (picked >= 0) return this.#stage.send(this.#picture.plane.pick, picked);
    const tool = button === 1 || !this.editable ? "pan" : button === 5 ? "erase" : this.tool; // 5: a pen's eraser
    const label = button === 2 || shiftKey ? -this.label : this.label;
    const gesture = TOOLS[tool](this, pixel, label, REACH[pointerType]);
    const { move } = gesture;
    gesture.move = (to) => {
      move(to);
      this.#pointer = to;
      if (tool in BRUSH_RADIUS) this.surface.repaint();
    };
    return gesture;
  };

  /** Elsewhere a finger may be setting off to scroll the page. */
  #takesTouch = (pixel) => this.editable && (this.tool !== "draw" || this.pointAt(pixel, REACH.touch) >= 0);

  #hover = (pixel) => {
    const index = pixel ? this.pointAt(pixel) : -1;
    const grips =
      pixel && (this.surface.handleAt(pixel) || (index >= 0 && this.editable && this.tool === "draw"));
    const picks = index >= 0 && this.#picture.plane.pick;
    const pans = this.tool === "pan" || !this.editable;
    const otherwise = this.#picture?.plane.frame ? "" : pans ? "move" : "crosshair";
    this.surface.canvas.style.cursor = picks ? "pointer" : grips ? "grab" : otherwise;
    this.#pointer = pixel;
    this.#stage.point(index);
    this.#stage.focus(pixel && index < 0 && this.surface.focusAt(pixel));
    if (this.tool in BRUSH_RADIUS) this.surface.repaint();
  };

  #listenForWheel() {
    let resting = 0;
    const onWheel = (event) => {
      if (this.#picture?.plane.frame || !this.#stage.takesWheel(event)) return;
      event.preventDefault();
      const pixel = this.surface.pixel(event);
      this.#stage.hold(true);
      this.shift(pixel, pixel, wheelFactor(event));
      clearTimeout(resting);
      resting = setTimeout(() => this.#stage.hold(false), WHEEL_REST_MS);
    };
    this.surface.canvas.addEventListener("wheel", onWheel, { passive: false });
  }

  #listenForPinch(interrupt) {
    let last = null;
    const onTouch = ({ targetTouches, type }) => {
      if (targetTouches.length !== 2) {
        if (last) this.#stage.hold(false);
        last = null;
        return;
      }
      const [a, b] = [...targetTouches].map((touch) => this.surface.pixel(touch));
      const now = {
        middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2],
        spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1,
      };
      const gesture = interrupt();
      if (gesture) this.#store.cancel(gesture);
      this.#stage.hold(true);
      if (last && type === "touchmove") this.shift(last.middle, now.middle, now.spread / last.spread);
      last = now;
    };
    for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      this.surface.canvas.addEventListener(name, onTouch, { passive: true });
    }
  }

  /** The names of an imported table's columns and classes. */
  #paintNames(brush, stretched) {
    const { width, height } = this.surface;
    const { colours, zoom } = brush;
    const [x, y, blue, orange] = this.#picture.plane.names.map((name) =>
      name.length > 36 ? `${name.slice(0, 35)}…` : name,
    );
    const write = (text, left, top, align, colour) =>
      paint.write(brush, text, left, top, colour, align, "middle", 600, 14);
    write(`↑ ${y}`, 8 * zoom, 16 * zoom, "left", colours.ink);
    [`${x} →`, `▲ ${orange}`, `● ${blue}`, stretched && "Axes stretched"].forEach((text, row) => {
      const colour = [colours.ink, colours.negative, colours.positive, colours.muted][row];
      if (text) write(text, width - 8 * zoom, height - (30 + 19 * row) * zoom, "right", colour);
    });
  }

  #paint(brush) {
    const { width, height } = this.surface;
    const { colours, ctx, zoom } = brush;
    const fixed = this.#picture?.plane.frame;
    const frame = fixed ? [fixed.x, fixed.y, fixed.half, fixed.stretch] : this.#store.view.frame;
    const viewport = Viewport.framing(frame, width, height);
    brush.viewport = this.surface.viewport = viewport;
    const [xs, ys] = [
      paint.ticks(viewport.x, viewport.scaleX, 55 * zoom),
      paint.ticks(viewport.y, viewport.scaleY, 55 * zoom),
    ];
    const grid = this.snap
      ? [viewport.x, viewport.y].map((range, k) => multiples(range, this.#gridSteps[k]))
      : null;
    paint.rules(brush, ...(grid ?? [xs, ys].map((ticks) => ticks.map(([value]) => value))), colours.grid);
    paint.rules(brush, [0], [0], colours.faint);

    // A picture's indices still hold while points only move or are added.
    const indexed = this.shown.length >= this.#pictured.length ? this.shown : this.#pictured;
    const marks = this.#stage.stale ? this.surface.marks.flatMap(faded) : this.surface.marks;
    paint.marks(brush, marks, indexed, () => {
      for (const [value, text] of xs) {
        const [x] = viewport.toPixels(value, 0);
        if (x > 16 * zoom && x < width - 16 * zoom)
          paint.write(brush, text, x, height - 4, colours.muted, "center", "bottom");
      }
      for (const [value, text] of ys) {
        const [, y] = viewport.toPixels(0, value);
        if (y > (this.#picture?.plane.names ? 34 : 10) * zoom && y < height - 24 * zoom)
          paint.write(brush, text, 6, y, colours.muted, "left", "middle");
      }
      return paint.points(brush, this.shown, this.#picture?.plane.point_size);
    });

    if (this.#picture?.plane.names) this.#paintNames(brush, frame[3] !== 1);
    const pointed = this.shown[this.#stage.pointed];
    if (pointed) {
      const [x, y] = viewport.toPixels(pointed[0], pointed[1]);
      const text = `(${pointed
        .slice(0, 2)
        .map((value) => Number(value.toPrecision(14)))
        .join(", ")})`;
      paint.shapes(brush, [pointed], { shape: "halo", colour: colours.plane, size: 14 });
      const align = x < 80 ? "left" : x > width - 80 ? "right" : "center";
      paint.write(
        brush,
        text.replaceAll("-", "−"),
        x,
        y + (y < 45 ? 28 : -26) * zoom,
        colours.ink,
        align,
        "middle",
        600,
        14,
      );
    }
    if (this.#pointer && this.editable && this.tool in BRUSH_RADIUS) {
      ctx.beginPath();
      ctx.arc(...this.#pointer, BRUSH_RADIUS[this.tool], 0, 2 * Math.PI);
      ctx.strokeStyle = colours.muted;
      ctx.lineWidth = 1;
      ctx.stroke();
    }
  }
}
