/** Painters: plain data onto a 2D canvas. Each takes a `brush`, which is `{ctx, viewport, colours, zoom}`. */

import { drawSprites } from "#web/plane/sprites.js";
import { clamp, multiples, roundStep } from "#web/plane/viewport.js";

const FONT = '"Source Sans", "Source Sans 3 Variable", system-ui, sans-serif';
const MANY = 100; // beyond this many, shapes are drawn as sprites
const SMOOTH = 40; // a line through more places than this is a curve
const STRAY = 0.5; // pixels off its heading that a curve goes in one stroke, which is then within a quarter of that
const CROWD = 3000; // beyond this many, points lose their outlines

/** A line of pixels without the corners that nobody could see: the time to paint it goes by its corners. */
function straightened(line) {
  const kept = line.slice(0, 1);
  for (let from = 0, to = 1; to < line.length; from = to++) {
    const [x, y] = line[from];
    const [dx, dy] = [line[to][0] - x, line[to][1] - y];
    const leeway = (STRAY / devicePixelRatio) * Math.hypot(dx, dy);
    for (let next; (next = line[to + 1]); to++) {
      const onward = (next[0] - line[to][0]) * dx + (next[1] - line[to][1]) * dy > 0;
      if (!onward || Math.abs((next[0] - x) * dy - (next[1] - y) * dx) > leeway) break;
    }
    kept.push(line[to]);
  }
  return kept;
}

function trace({ ctx, viewport }, lines) {
  ctx.beginPath();
  for (const line of lines) {
    const pixels = line.map((place) => viewport.toPixels(place[0], place[1]));
    const corners = line.length > SMOOTH ? straightened(pixels) : pixels;
    corners.forEach((at, i) => (i ? ctx.lineTo(at[0], at[1]) : ctx.moveTo(at[0], at[1])));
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

/** A function that paints a shape at some pixels. */
function painter({ colours, zoom }, { shape, colour, size, opacity = 1, crowded }) {
  const hollow = shape === "ring" || shape === "cross" || shape === "halo";
  return (ctx, pixels) => {
    ctx.fillStyle = colour;
    ctx.strokeStyle = hollow ? colour : colours.paper;
    ctx.lineWidth = zoom * Math.min(hollow ? 2.25 : 1.25, size / 4);
    ctx.lineJoin = ctx.lineCap = "round";
    ctx.globalAlpha = opacity;
    for (const [x, y] of pixels) {
      ctx.beginPath();
      outline(ctx, shape, x, y, size * zoom);
      if (shape === "halo") {
        ctx.globalAlpha = 0.18 * opacity;
        ctx.fill();
        ctx.globalAlpha = opacity;
      }
      if (!hollow) ctx.fill();
      if (hollow || !crowded) ctx.stroke();
    }
    ctx.globalAlpha = 1;
  };
}

/** Each heap is some places, and the style of the shape that goes at each. */
function heaps(brush, list) {
  const { ctx, viewport, colours, zoom } = brush;
  const count = list.reduce((sum, [places]) => sum + places.length, 0);
  if (count > MANY) {
    const spriteOf = ([places, { shape, colour, size, opacity, crowded }]) => ({
      places,
      key: [shape, colour, size, opacity, colours.paper, zoom, crowded].join(),
      radius: 1.6 * size * zoom,
      draw: (small) => painter(brush, { shape, colour, size, opacity, crowded })(small, [[0, 0]]),
    });
    return drawSprites(brush, list.map(spriteOf));
  }
  const seen = ([x, y]) => x > -40 && y > -40 && x < ctx.canvas.width + 40 && y < ctx.canvas.height + 40;
  for (const [places, style] of list)
    painter(brush, style)(ctx, places.map(([x, y]) => viewport.toPixels(x, y)).filter(seen));
}

/** One shape at each of `places`. */
export const shapes = (brush, places, style) => heaps(brush, [[places, style]]);

/** How large the scene's points are, relative to a handful of them. */
export function pointScale(count) {
  return Math.round(40 * Math.max(0.25, Math.min(1.2, 2.3 / count ** 0.2))) / 40;
}

/** The scene's points as heaps: blue discs and orange triangles. */
export function points({ colours }, all, scale = 1) {
  const style = { size: 6 * scale * pointScale(all.length), crowded: all.length > CROWD };
  const of = (label) => all.filter((point) => point[2] === label);
  return [
    [of(-1), { ...style, shape: "triangle", colour: colours.negative }],
    [of(1), { ...style, shape: "disc", colour: colours.positive }],
  ];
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

const scratch = new Map(); // a canvas for each size of heat map

/** A heat map as an image, with one pixel for each sample. */
function heatImage({ values, side, colours }) {
  if (!scratch.has(side)) {
    const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
    scratch.set(side, canvas.getContext("2d", { willReadFrequently: true }));
  }
  const ctx = scratch.get(side);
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
  return ctx.canvas;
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
    ctx.setLineDash(dashed ? [7.5 * zoom, 4.5 * zoom] : []);
    ctx.globalAlpha = opacity;
    ctx.strokeStyle = colour;
    ctx.lineWidth = width * zoom;
    ctx.lineCap = dashed ? "butt" : "round";
    // Paths that cross, and round joins, are slow to stroke. A smooth curve needs no joins.
    for (const line of lines) {
      trace(brush, [line]);
      if (arrow) arrowhead(brush, line, zoom * (6 + 2 * width));
      ctx.lineJoin = line.length > SMOOTH ? "bevel" : "round";
      ctx.stroke();
    }
    ctx.lineJoin = ctx.lineCap = "round";
    ctx.setLineDash([]);
    ctx.globalAlpha = 1;
  },
  /** One that would cover an earlier one moves up or down, and one at the edge moves in. */
  label(brush, { at, text, colour, size, offset: [right, up] }) {
    const { ctx, viewport, zoom, labels } = brush;
    const [x, y] = viewport.toPixels(...at);
    const [left, top, width, height] = viewport.box;
    ctx.font = `600 ${size * zoom}px ${FONT}`;
    const [wide, tall] = [ctx.measureText(text).width / 2, 0.55 * size * zoom];
    let [across, down] = [x + right * zoom + Math.sign(right) * wide, y - up * zoom - Math.sign(up) * tall];
    if (x >= left && x <= left + width && y >= top && y <= top + height) {
      across = clamp(across, left + wide, left + width - wide);
      down = clamp(down, top + tall, top + height - tall);
    }
    const free = (row) =>
      labels.every(
        (other) =>
          Math.abs(other[0] - across) >= other[2] + wide || Math.abs(other[1] - row) >= other[3] + tall,
      );
    const row = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((k) => down + k * 1.05 * tall).find(free) ?? down;
    labels.push([across, row, wide, tall]);
    write(brush, text, across, row, colour, "center", "middle", 600, size);
  },

  handle(brush, { at, colour }) {
    shapes(brush, [at], { shape: "disc", colour, size: 15, opacity: 0.2 });
    shapes(brush, [at], { shape: "disc", colour, size: 9 });
    shapes(brush, [at], { shape: "disc", colour: brush.colours.paper, size: 3 });
  },
};

const HEAPS = {
  dots: (mark) => [mark.at, { ...mark, crowded: mark.at.length > CROWD }],
  badges: (mark, all) => [
    mark.indices.map((index) => all[index]).filter(Boolean),
    { ...mark, size: mark.size * pointScale(all.length), crowded: mark.indices.length > CROWD },
  ],
};

/**
 * A picture's marks. Areas and lines go first, then whatever `between` paints, then the heaps that it
 * returns and all other shapes in one go, and last the labels and handles.
 */
export function marks(brush, list, indexed, between) {
  const paint = (...kinds) =>
    list.filter(({ kind }) => kinds.includes(kind)).forEach((mark) => PAINTERS[mark.kind](brush, mark));
  brush.ctx.lineJoin = brush.ctx.lineCap = "round";
  paint("heat", "area", "lines");
  const own = list.filter(({ kind }) => kind in HEAPS).map((mark) => HEAPS[mark.kind](mark, indexed));
  heaps(brush, [...between(), ...own]);
  brush.labels = [];
  paint("label", "handle");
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
