/**
 * What each drawing tool does. A tool takes the plane, the pixel where the pointer went down and a class,
 * and returns a gesture: `{move(pixel), end()}`.
 */

export const BRUSH_RADIUS = { spray: 34, relabel: 16, erase: 16 };
const SPRAY_MS = 35;
const SLOP = 3; // pixels that a press may wander before it counts as a drag

/** Calls `touch` at points close enough together that a quick stroke misses nothing. */
function stroke(start, touch) {
  let last = start;
  const gesture = {
    move(pixel) {
      const count = Math.ceil(Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) / 8) || 1;
      const along = (k) => last.map((from, axis) => from + ((pixel[axis] - from) * (k + 1)) / count);
      touch(
        Array.from({ length: count }, (_, k) => along(k)),
        gesture,
      );
      last = pixel;
    },
  };
  gesture.move(start);
  return gesture;
}

function under(plane, pixels, radius) {
  return ([x, y]) => {
    const [left, top] = plane.surface.viewport.toPixels(x, y);
    return pixels.some((pixel) => Math.hypot(pixel[0] - left, pixel[1] - top) <= radius);
  };
}

export const TOOLS = {
  draw(plane, start, label, reach) {
    let point = plane.points[plane.pointAt(start, reach)];
    let moved = false;
    const origin = point ? plane.surface.viewport.toPixels(point[0], point[1]) : start;
    const gesture = {
      grips: Boolean(point),
      move([left, top]) {
        moved ||= Math.hypot(left - start[0], top - start[1]) > SLOP;
        if (!moved) return;
        // A typed edit may have replaced the list in the meantime, so the point is also known by value.
        const { points } = plane;
        const known = points.lastIndexOf(point);
        const index =
          known < 0 ? points.findLastIndex((other) => other.every((v, k) => v === point[k])) : known;
        const [x, y] = plane.place(origin[0] + left - start[0], origin[1] + top - start[1]);
        if (index < 0 || (x === point[0] && y === point[1])) return;
        point = [x, y, point[2]];
        plane.setPoints(points.with(index, point), gesture);
      },
    };
    if (!point) {
      point = [...plane.place(...start), label];
      plane.setPoints([...plane.points, point], gesture);
    }
    return gesture;
  },

  spray(plane, start, label) {
    let centre = start;
    const puff = () => {
      const [radius, angle] = [BRUSH_RADIUS.spray * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
      const [x, y] = plane.place(centre[0] + radius * Math.cos(angle), centre[1] + radius * Math.sin(angle));
      const known = plane.points.some((point) => point[0] === x && point[1] === y && point[2] === label);
      if (!known) plane.setPoints([...plane.points, [x, y, label]], gesture);
    };
    const timer = setInterval(puff, SPRAY_MS);
    const gesture = { move: (pixel) => (centre = pixel), end: () => clearInterval(timer) };
    puff();
    return gesture;
  },

  relabel(plane, start) {
    const flipped = new Set();
    return stroke(start, (pixels, gesture) => {
      const touched = under(plane, pixels, BRUSH_RADIUS.relabel);
      const before = flipped.size;
      const points = plane.points.map((point) => {
        if (flipped.has(point) || !touched(point)) return point;
        const other = [point[0], point[1], -point[2]];
        flipped.add(other);
        return other;
      });
      if (flipped.size > before) plane.setPoints(points, gesture);
    });
  },

  erase(plane, start) {
    return stroke(start, (pixels, gesture) => {
      const touched = under(plane, pixels, BRUSH_RADIUS.erase);
      const points = plane.points.filter((point) => !touched(point));
      if (points.length < plane.points.length) plane.setPoints(points, gesture);
    });
  },

  pan(plane, start) {
    let last = start;
    return {
      grips: true,
      move(pixel) {
        plane.shift(last, pixel, 1);
        last = pixel;
      },
    };
  },
};
