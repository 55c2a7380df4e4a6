/** A canvas that keeps its size, repaints once a frame, and follows drags. The plane and charts share it. */

import { goesSideways } from "#web/controls/dragging.js";
import { element, POINTER_MOVE } from "#web/dom.js";
import { beforeFrame } from "#web/frames.js";
import { Cursor } from "#web/plane/cursor.js";
import { clamp } from "#web/plane/viewport.js";

const HANDLE_REACH = 18;
const LINE_REACH = 7;

export class Surface {
  width = 0;
  height = 0;
  /** Set by whoever paints. */
  viewport = null;
  marks = [];
  points = () => [];
  cursor = null;
  #stage;
  #paint;
  #booked = false;

  /** `paint(brush)` draws everything, and `onResize` hears of each new size. */
  constructor(stage, props, paint, onResize = undefined) {
    this.#stage = stage;
    this.#paint = paint;
    this.canvas = element("canvas", props);
    // A canvas kept off the GPU does not queue behind the 3D view where WebGL is emulated.
    this.ctx = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.width = contentRect.width;
      this.height = contentRect.height;
      onResize?.();
      this.#paintNow();
    }).observe(this.canvas);
  }

  repaint() {
    this.#booked = true;
    beforeFrame(this.#paintNow);
  }

  /** Use the wait for the next frame to paint it. That is worth doing only once a frame. */
  paintAhead() {
    if (this.#booked) return this.repaint();
    this.#booked = true;
    // The next question goes out first, so that Python works meanwhile.
    queueMicrotask(() => {
      this.#paintNow();
      this.ctx.getImageData(0, 0, 1, 1); // the browser would otherwise put off the work
      this.#booked = true;
      beforeFrame(() => (this.#booked = false));
    });
  }

  #paintNow = () => {
    const { canvas, ctx, width, height } = this;
    const { colours, zoom } = this.#stage;
    this.#booked = false;
    if (!width) return;
    const [columns, rows] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== columns || canvas.height !== rows)
      Object.assign(canvas, { width: columns, height: rows });
    ctx.setTransform(columns / width, 0, 0, rows / height, 0, 0);
    ctx.fillStyle = colours.paper;
    ctx.fillRect(0, 0, width, height);
    this.#paint({ ctx, colours, zoom });
    this.cursor?.paint({ ctx, colours, zoom });
  };

  /** Where a pointer event is, in the canvas's pixels. */
  pixel({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The index of the place nearest to a pixel, or −1 if none is within reach. */
  nearest(places, [left, top], reach) {
    let best = -1;
    places.forEach(([px, py], i) => {
      const [x, y] = this.viewport.toPixels(px, py);
      const distance = Math.hypot(x - left, y - top);
      if (distance <= reach) [best, reach] = [i, distance];
    });
    return best;
  }

  handleAt(pixel) {
    const handles = this.marks.filter((mark) => mark.kind === "handle");
    return handles[
      this.nearest(
        handles.map((handle) => handle.at),
        pixel,
        HANDLE_REACH * this.#stage.zoom,
      )
    ];
  }

  /** The `focus` of the mark under a pixel, if it has one. */
  focusAt(pixel) {
    const [x, y] = this.viewport.fromPixels(...pixel);
    const covers = ({ frame, lines }) =>
      frame
        ? Math.max(Math.abs(x - frame.x), Math.abs(y - frame.y)) <= frame.half
        : lines.some((line) => this.nearest(line, pixel, LINE_REACH) >= 0);
    return this.marks.findLast((mark) => mark.focus && covers(mark))?.focus;
  }

  /** The coordinates under a pixel, or under the nearest one that is within the axes. */
  place = (x, y) => {
    const [left, top, width, height] = this.viewport.box;
    return this.viewport.place(clamp(x, left, left + width), clamp(y, top, top + height));
  };

  /** The gesture of dragging a handle from a pixel. `place` turns pixels into coordinates. */
  grab(handle, [left, top], place) {
    const [x, y] = this.viewport.toPixels(...handle.at);
    const gesture = {
      grips: true,
      move: ([toLeft, toTop]) =>
        this.#stage.send(handle.name, place(x + toLeft - left, y + toTop - top), gesture),
    };
    return gesture;
  }

  /** What the keyboard's cursor can jump to. */
  targets() {
    const points = this.points().map((at, i) => ({
      at,
      label: `${at[2] > 0 ? "Blue" : "Orange"} point ${i + 1}`,
    }));
    return [...this.marks.filter((mark) => mark.kind === "handle"), ...points];
  }

  /**
   * Follow one pointer at a time, or the keyboard. `begin(pixel, event)` returns a gesture, which has
   * `move(pixel)`, perhaps `end()`, and `grips` if it took hold of something. `hover(pixel)` hears of moves
   * outside any gesture. A finger scrolls the page unless it lands on a handle or `takesTouch(pixel)`. Returns a function that ends the gesture early, and returns it.
   */
  track(begin, hover, takesTouch = undefined) {
    let pointer = null;
    const hand = {
      holding: null,
      hover,
      press: (pixel, event) => {
        hand.holding = (this.viewport && begin(pixel, event)) || null;
        if (hand.holding) this.#stage.hold(true, this !== this.#stage.plane.surface);
        return hand.holding;
      },
      move: (pixel) => hand.holding.move(pixel),
      release: () => {
        const gesture = hand.holding;
        hand.holding = pointer = null;
        gesture?.end?.();
        if (gesture) this.#stage.hold(false);
        return gesture;
      },
    };
    const { canvas } = this;
    this.cursor = new Cursor(this, hand, (words) => this.#stage.announcer.say(words));
    let doubtful = null; // the press of a finger that has not yet tapped or gone sideways
    const press = (event) => {
      doubtful = null;
      if (hand.press(this.pixel(event), event)) pointer = event.pointerId;
    };
    canvas.addEventListener("pointerdown", (event) => {
      doubtful = null;
      if (hand.holding || !event.isPrimary || !this.viewport) return;
      const pixel = this.pixel(event);
      if (event.pointerType === "touch" && !this.handleAt(pixel) && !takesTouch?.(pixel)) doubtful = event;
      else press(event);
      canvas.setPointerCapture(event.pointerId);
    });
    const keepFromScrolling = (event) =>
      (hand.holding || event.touches.length > 1) && event.cancelable && event.preventDefault();
    canvas.addEventListener("touchstart", keepFromScrolling, { passive: false });
    canvas.addEventListener(POINTER_MOVE, (event) => {
      if (doubtful && goesSideways(doubtful, event)) press(doubtful);
      if (pointer === event.pointerId) hand.move(this.pixel(event));
    });
    canvas.addEventListener("pointerup", () => doubtful && press(doubtful));
    canvas.addEventListener("pointercancel", () => (doubtful = null));
    canvas.addEventListener(
      "pointermove",
      (event) => !hand.holding && this.viewport && hover(this.pixel(event)),
    );
    canvas.addEventListener("pointerleave", () => hand.holding || hover(null));
    for (const name of ["pointerup", "pointercancel", "lostpointercapture"]) {
      canvas.addEventListener(name, (event) => pointer === event.pointerId && hand.release());
    }
    return hand.release;
  }
}
