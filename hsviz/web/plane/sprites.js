/** Many copies of one small shape, copied straight into a canvas's pixels: ten times quicker than paths. */

const PHASES = 3; // a shape is prepared at this many offsets within a pixel, each way
const MAX_SPRITES = 60;
const sprites = new Map();

/** For each offset, the pixels of a shape that are not clear, as a flat list of x, y, red, green, blue, alpha. */
function prepare(reach, ratio, draw) {
  const side = 2 * reach + 1;
  const ctx = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  return Array.from({ length: PHASES * PHASES }, (_, phase) => {
    const [across, down] = [phase % PHASES, Math.floor(phase / PHASES)].map((k) => (k + 0.5) / PHASES);
    ctx.reset();
    ctx.setTransform(ratio, 0, 0, ratio, reach + across, reach + down);
    draw(ctx);
    const { data } = ctx.getImageData(0, 0, side, side);
    const dots = [];
    for (let i = 0; i < side * side; i++) {
      if (data[4 * i + 3] > 3)
        dots.push((i % side) - reach, Math.floor(i / side) - reach, ...data.subarray(4 * i, 4 * i + 4));
    }
    return Int16Array.from(dots);
  });
}

function press({ data, width, height }, phases, x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const dots = phases[Math.floor((x - column) * PHASES) + PHASES * Math.floor((y - row) * PHASES)] ?? [];
  for (let k = 0; k < dots.length; k += 6) {
    const u = column + dots[k];
    const v = row + dots[k + 1];
    if (u < 0 || v < 0 || u >= width || v >= height) continue;
    const i = 4 * (v * width + u);
    const alpha = dots[k + 5] + 1;
    for (let c = 0; c < 3; c++) data[i + c] += ((dots[k + 2 + c] - data[i + c]) * alpha + 128) >> 8;
  }
}

/**
 * Each of `heaps` has `places`, and `draw(ctx)`, which paints the shape that `key` names within `radius` of
 * the origin. The canvas must be opaque.
 */
export function drawSprites({ ctx, viewport }, heaps) {
  const ratio = ctx.getTransform().a;
  const [left, top, width, height] = viewport.box.map((length) => Math.round(length * ratio));
  const image = ctx.getImageData(left, top, width, height);
  const sheet = { data: new Uint8Array(image.data.buffer), width, height };
  for (const { places, key, radius, draw } of heaps) {
    const reach = Math.ceil(radius * ratio) + 1;
    if (sprites.size > MAX_SPRITES) sprites.clear();
    const name = `${key} ${ratio}`;
    if (!sprites.has(name)) sprites.set(name, prepare(reach, ratio, draw));
    const phases = sprites.get(name);
    for (const place of places) {
      const at = viewport.toPixels(place[0], place[1]);
      const x = at[0] * ratio - left;
      const y = at[1] * ratio - top;
      if (x > -reach && y > -reach && x < width + reach && y < height + reach) press(sheet, phases, x, y);
    }
  }
  ctx.putImageData(image, left, top);
}
