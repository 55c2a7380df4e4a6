/** A pointer that the keyboard moves over a surface, so that all that a mouse does there can be done without. */

import { clamp } from "#web/plane/viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10; // pixels, or one with Shift

export const CURSOR_HELP =
  "Arrows move a cursor, N jumps to the next point or handle, and Enter acts as a click.";

export class Cursor {
  /** Its pixel, while the surface has the keyboard's focus. A click gives focus too, but no cursor. */
  at = null;
  #surface;
  #hand;
  #say;
  #target = -1;

  /** `hand` has `press(pixel, event)`, `move(pixel)`, `release()`, `hover(pixel)` and `holding`. */
  constructor(surface, hand, say) {
    this.#surface = surface;
    this.#hand = hand;
    this.#say = say;
    const { canvas } = surface;
    const leave = () => {
      if (!this.at) return;
      hand.release();
      this.#place(null);
    };
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.#place([surface.width / 2, surface.height / 2]);
    });
    canvas.addEventListener("blur", leave);
    canvas.addEventListener("pointerdown", leave, { capture: true });
    canvas.addEventListener("keydown", (event) => {
      if (!this.at || event.ctrlKey || event.metaKey || event.altKey || !this.#onKey(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  #onKey({ key, shiftKey, repeat }) {
    const hand = this.#hand;
    if (key in ARROWS) {
      const limits = [this.#surface.width, this.#surface.height];
      this.#place(this.at.map((at, k) => clamp(at + ARROWS[key][k] * (shiftKey ? 1 : STRIDE), 0, limits[k])));
      this.#say(this.#surface.viewport.place(...this.at).join(", "));
    } else if (key.toLowerCase() === "n") {
      hand.release();
      this.#jump(shiftKey ? -1 : 1);
    } else if (hand.holding && (key === "Enter" || key === "Escape")) {
      if (!repeat) hand.release();
      this.#say("Put down.");
    } else if (["Enter", "Delete", "Backspace"].includes(key)) {
      if (repeat) return true;
      hand.release();
      // Button 5 is a pen's eraser.
      const gesture = hand.press(this.at, {
        button: key === "Enter" ? 0 : 5,
        shiftKey,
        pointerType: "mouse",
      });
      if (gesture?.grips) this.#say("Picked up. Move it with the arrows, and press Enter.");
      else hand.release();
    } else return false;
    this.#surface.repaint();
    return true;
  }

  #jump(direction) {
    const targets = this.#surface.targets();
    if (!targets.length) return;
    const from = this.#target < 0 && direction < 0 ? 0 : this.#target;
    this.#target = (from + direction + targets.length) % targets.length;
    const { at, label } = targets[this.#target];
    this.#place(this.#surface.viewport.toPixels(at[0], at[1]));
    this.#say(`${label} at ${at[0].toPrecision(3)}, ${at[1].toPrecision(3)}`);
  }

  #place(pixel) {
    this.at = pixel;
    if (pixel && this.#hand.holding) this.#hand.move(pixel);
    else this.#hand.hover(pixel);
    this.#surface.repaint();
  }

  paint({ ctx, colours, zoom }) {
    if (!this.at) return;
    const [x, y] = this.at;
    ctx.beginPath();
    for (const [dx, dy] of Object.values(ARROWS)) {
      ctx.moveTo(x + 7 * zoom * dx, y + 7 * zoom * dy);
      ctx.lineTo(x + 22 * zoom * dx, y + 22 * zoom * dy);
    }
    ctx.rect(1, 1, this.#surface.width - 2, this.#surface.height - 2);
    ctx.strokeStyle = this.#hand.holding ? colours.plane : colours.ink;
    ctx.lineWidth = 2.5 * zoom;
    ctx.stroke();
  }
}
