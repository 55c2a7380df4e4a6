/** The map between coordinates and pixels, and the round numbers along an axis. */

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Viewport {
  /** `x` and `y` are the ranges shown in the box `[left, top, width, height]`. */
  constructor(x, y, box) {
    this.x = x;
    this.y = y;
    this.box = box;
    this.scaleX = box[2] / (x[1] - x[0]);
    this.scaleY = box[3] / (y[1] - y[0]);
  }

  /** With the whole of a frame `[x, y, half, stretch]` in view. The axes are equal when `stretch` is 1. */
  static framing([x, y, half, stretch], width, height) {
    const unit = half / Math.max(1, Math.min(width, height));
    const [wide, tall] = [unit * width, unit * height * stretch];
    return new Viewport([x - wide, x + wide], [y - tall, y + tall], [0, 0, width, height]);
  }

  toPixels(x, y) {
    return [this.box[0] + (x - this.x[0]) * this.scaleX, this.box[1] + (this.y[1] - y) * this.scaleY];
  }

  fromPixels(left, top) {
    return [this.x[0] + (left - this.box[0]) / this.scaleX, this.y[1] - (top - this.box[1]) / this.scaleY];
  }

  /** The place under a pixel, with no more decimals than a pixel can tell apart, so links stay short. */
  place(left, top) {
    const [x, y] = this.fromPixels(left, top);
    return [multiple(x, roundStep(0.1 / this.scaleX, [1])), multiple(y, roundStep(0.1 / this.scaleY, [1]))];
  }
}

/** The smallest of `figures` × a power of ten that is at least `least`. */
export function roundStep(least, figures = [1, 2, 5]) {
  const power = Math.floor(Math.log10(least));
  return [...figures, 10].map((figure) => Number(`${figure}e${power}`)).find((step) => step >= least);
}

/** The multiple of `step` nearest to `value`, as the decimal that a person would write. */
export function multiple(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(15)) + 0;
}

/** The multiples of `step` in a range. */
export function multiples([low, high], step) {
  const first = Math.ceil(low / step);
  const length = Math.min(400, Math.floor(high / step) - first + 1);
  return Array.from({ length }, (_, i) => multiple((first + i) * step, step));
}

/** By how much a turn of the wheel zooms. A trackpad's pinch comes as a wheel with Ctrl. */
export function wheelFactor({ deltaY, deltaMode, ctrlKey }) {
  return Math.exp(-clamp(deltaY * (deltaMode ? 30 : 1) * (ctrlKey ? 5 : 1), -150, 150) / 600);
}
