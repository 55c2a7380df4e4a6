/** What is shown in the cells of the table of points, and where typed ones go. Python reads the numbers. */

const WIDTH = 8; // characters

/**
 * The points with `rows` laid over those from `first` on. A null leaves its cell as it is, and a new point
 * has the class `label` unless one is given. A refusal is a sentence.
 */
export function overlaid(points, first, rows, label) {
  const all = [...points];
  for (const [k, row] of rows.entries()) {
    const under = points[first + k] ?? [null, null, label];
    const point = row.map((value, column) => value ?? under[column]);
    if (point.every((value, column) => value === under[column])) continue;
    if (point.includes(null))
      return `${rows.length > 1 ? `Pasted row ${k + 1}: ` : ""}A new point needs x and y.`;
    all[Math.min(first + k, all.length)] = point;
  }
  return all;
}

/** A coordinate as it is shown until its cell has the focus. Cutting it short would hide its exponent. */
export function brief(value) {
  if (String(value).length <= WIDTH) return value;
  const rounded = [6, 5, 4, 3, 2].map((figures) => `≈${Number(value.toPrecision(figures))}`);
  return rounded.find((text) => text.length <= WIDTH) ?? `≈${value.toExponential(1)}`;
}
