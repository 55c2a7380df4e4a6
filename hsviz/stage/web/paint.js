/** Painters: plain data onto a 2D canvas. Each takes a `brush`, which is `{ctx, viewport, colours, zoom}`. */

import { stamp } from "./stamps.js";
import { multiples, roundStep } from "./viewport.js";

const FONT = '"Source Sans", "Source Sans Pro", system-ui, sans-serif';
const MANY = 70; // beyond this many, shapes on the screen are stamped
const CROWD = 1500; // beyond this many, points lose their outlines

function trace({ ctx, viewport }, lines) {
  ctx.beginPath();
  for (const line of lines) {
    line.forEach(([x, y], i) => ctx[i ? "lineTo" : "moveTo"](...viewport.toPixels(x, y)));
  }
}

function outline(ctx, shape, x, y, size) {
  const corners = {
    triangle: [
      [0, -1.35],
      [1.2, 0.8],
      [-1.2, 0.8],
    ],
    diamond: [
      [0, -1.3],
      [1.3, 0],
      [0, 1.3],
      [-1.3, 0],
    ],
  }[shape];
  if (corners) {
    [...corners, corners[0]].forEach(([dx, dy], i) =>
      ctx[i ? "lineTo" : "moveTo"](x + dx * size, y + dy * size),
    );
  } else if (shape === "cross") {
    for (const [dx, dy] of [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ]) {
      ctx.moveTo(x + 0.45 * dx * size, y + 0.45 * dy * size);
      ctx.lineTo(x + 0.85 * dx * size, y + 0.85 * dy * size);
    }
  } else {
    ctx.moveTo(x + size, y);
    ctx.arc(x, y, size, 0, 2 * Math.PI);
  }
}

/** One shape at each of `places`. */
export function shapes(brush, places, { shape, colour, size, opacity = 1 }) {
  const { ctx, viewport, colours, zoom } = brush;
  const hollow = shape === "ring" || shape === "cross" || shape === "halo";
  const rimmed = hollow || places.length <= CROWD;
  const dip = (ctx) => {
    ctx.fillStyle = colour;
    ctx.strokeStyle = hollow ? colour : colours.paper;
    ctx.lineWidth = zoom * (hollow ? Math.min(2.25, size / 4) : Math.min(1.25, size / 4));
    ctx.lineJoin = ctx.lineCap = "round";
    ctx.globalAlpha = opacity;
  };
  const one = (ctx, x, y) => {
    ctx.beginPath();
    outline(ctx, shape, x, y, size * zoom);
    if (shape === "halo") {
      ctx.globalAlpha = 0.18 * opacity;
      ctx.fill();
      ctx.globalAlpha = opacity;
    }
    if (!hollow) ctx.fill();
    if (rimmed) ctx.stroke();
  };
  if (places.length > MANY && brush.onScreen) {
    const key = [shape, colour, colours.paper, size, zoom, opacity, rimmed].join();
    return stamp(brush, places, key, 1.6 * size * zoom, (small) => {
      dip(small);
      one(small, 0, 0);
    });
  }
  dip(ctx);
  for (const [px, py] of places) {
    const [x, y] = viewport.toPixels(px, py);
    if (x > -40 && y > -40 && x < ctx.canvas.width + 40 && y < ctx.canvas.height + 40) one(ctx, x, y);
  }
  ctx.globalAlpha = 1;
}

/** How large the scene's points are, relative to a handful of them. */
export function pointScale(count) {
  return Math.round(40 * Math.max(0.25, Math.min(1.2, 2.3 / count ** 0.2))) / 40;
}

/** The scene's points: blue discs and orange triangles. */
export function points(brush, all, scale = 1) {
  const size = 6 * scale * pointScale(all.length);
  shapes(
    brush,
    all.filter((point) => point[2] < 0),
    { shape: "triangle", colour: brush.colours.negative, size },
  );
  shapes(
    brush,
    all.filter((point) => point[2] > 0),
    { shape: "disc", colour: brush.colours.positive, size },
  );
}

/** Text with a rim of paper, so that it reads over anything. */
export function write({ ctx, colours, zoom }, text, x, y, colour, align, baseline, weight = 400, size = 13) {
  ctx.font = `${weight} ${size * zoom}px ${FONT}`;
  ctx.textAlign = align;
  ctx.textBaseline = baseline;
  ctx.lineWidth = 3;
  ctx.strokeStyle = colours.paper;
  ctx.fillStyle = colour;
  ctx.strokeText(text, x, y);
  ctx.fillText(text, x, y);
}

function arrowhead({ ctx, viewport }, line, size) {
  const [[x0, y0], [x, y]] = line.slice(-2).map((place) => viewport.toPixels(...place));
  const angle = Math.atan2(y - y0, x - x0);
  ctx.moveTo(x - size * Math.cos(angle - 0.45), y - size * Math.sin(angle - 0.45));
  ctx.lineTo(x, y);
  ctx.lineTo(x - size * Math.cos(angle + 0.45), y - size * Math.sin(angle + 0.45));
}

/** A heat map as an image, with one pixel for each sample. */
function heatImage({ values, side, colours }) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  const image = ctx.createImageData(side, side);
  const [low, high] = colours.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
  const bytes = atob(values);
  for (let i = 0; i < bytes.length; i++) {
    const level = bytes.charCodeAt(i) - 127.5;
    const colour = level < 0 ? low : high;
    for (let c = 0; c < 3; c++) image.data[4 * i + c] = colour[c];
    image.data[4 * i + 3] = 2 * Math.abs(level);
  }
  ctx.putImageData(image, 0, 0);
  return canvas;
}

const PAINTERS = {
  heat({ ctx, viewport }, mark) {
    const { x, y, half, stretch } = mark.frame;
    const [left, top] = viewport.toPixels(x - half, y + half * stretch);
    ctx.globalAlpha = mark.opacity;
    ctx.drawImage(
      heatImage(mark),
      left,
      top,
      2 * half * viewport.scaleX,
      2 * half * stretch * viewport.scaleY,
    );
    ctx.globalAlpha = 1;
  },
  area(brush, { outlines, colour, opacity }) {
    const { ctx } = brush;
    trace(brush, outlines);
    ctx.globalAlpha = opacity;
    ctx.fillStyle = colour;
    ctx.fill("evenodd");
    ctx.globalAlpha = 1;
  },
  lines(brush, { lines, colour, width, dashed, arrow, opacity }) {
    const { ctx, zoom } = brush;
    trace(brush, lines);
    if (arrow) lines.forEach((line) => arrowhead(brush, line, zoom * (6 + 2 * width)));
    ctx.setLineDash(dashed ? [6 * zoom, 6 * zoom] : []);
    ctx.globalAlpha = opacity;
    ctx.strokeStyle = colour;
    ctx.lineWidth = width * zoom;
    ctx.stroke();
    ctx.setLineDash([]);
    ctx.globalAlpha = 1;
  },
  dots(brush, mark) {
    shapes(brush, mark.at, mark);
  },
  badges(brush, mark, all) {
    const places = mark.indices.map((index) => all[index]).filter(Boolean);
    shapes(brush, places, { ...mark, size: mark.size * pointScale(all.length) });
  },
  label(brush, { at, text, colour, size, offset: [right, up] }) {
    const [x, y] = brush.viewport.toPixels(...at);
    const align = ["right", "center", "left"][1 + Math.sign(right)];
    const baseline = ["top", "middle", "bottom"][1 + Math.sign(up)];
    write(brush, text, x + right * brush.zoom, y - up * brush.zoom, colour, align, baseline, 600, size);
  },
  handle(brush, { at, colour }) {
    shapes(brush, [at], { shape: "disc", colour, size: 15, opacity: 0.2 });
    shapes(brush, [at], { shape: "disc", colour, size: 9 });
    shapes(brush, [at], { shape: "disc", colour: brush.colours.paper, size: 3 });
  },
};

/** A picture's marks. Areas and lines go under whatever `between` paints, and the rest over it. */
export function marks(brush, list, indexed = [], between = undefined) {
  const under = (mark) => ["heat", "area", "lines"].includes(mark.kind);
  const paint = (mark) => PAINTERS[mark.kind](brush, mark, indexed);
  brush.ctx.lineJoin = brush.ctx.lineCap = "round";
  list.filter(under).forEach(paint);
  between?.();
  list.filter((mark) => !under(mark)).forEach(paint);
}

/** Round numbers along a range, about `spacing` pixels apart, as `[value, text]`. */
export function ticks(range, scale, spacing, whole = false, letter = 9) {
  const notation = letter ? "standard" : "compact"; // labels that are stacked have little width
  const text = (value) =>
    (Math.abs(value) >= 1e4
      ? value.toLocaleString("en", { notation, maximumSignificantDigits: 15 })
      : String(value)
    ).replace("-", "−");
  if (whole) spacing = Math.max(spacing, scale);
  const longest = Math.max(
    ...multiples(range, roundStep(spacing / scale)).map((value) => text(value).length),
  );
  return multiples(range, roundStep(Math.max(spacing, letter * longest) / scale)).map((value) => [
    value,
    text(value),
  ]);
}

/** Lines across the viewport at these x and y. */
export function rules({ ctx, viewport }, xs, ys, colour) {
  const [left, top, width, height] = viewport.box;
  ctx.fillStyle = colour;
  for (const x of xs) ctx.fillRect(Math.round(viewport.toPixels(x, 0)[0] - 0.5), top, 1, height);
  for (const y of ys) ctx.fillRect(left, Math.round(viewport.toPixels(0, y)[1] - 0.5), width, 1);
}
