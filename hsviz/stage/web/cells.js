/** What is typed, pasted and shown in the cells of the table of points. A refusal is a sentence. */

import { limits } from "./config.js";

const WIDTH = 8; // characters
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const CLASSES = new Map(Object.entries({ 1: 1, "+1": 1, blue: 1, "-1": -1, 0: -1, orange: -1 }));

const tidy = (text) => text.trim().replaceAll("−", "-");
const quoted = (text) => `“${text.trim().slice(0, 30)}”`;

/** A number, or a refusal. */
export function coordinate(typed) {
  const text = tidy(typed);
  if (!text) return "A coordinate cannot be empty.";
  if (!DECIMAL.test(text)) return `${quoted(typed)} is not a number such as 2, −0.75 or 1e-3.`;
  const most = limits.coordinate;
  return Math.abs(text) <= most ? Number(text) + 0 : `A coordinate must be within ±${most.toExponential()}.`;
}

const label = (typed) =>
  CLASSES.get(tidy(typed).toLowerCase()) ?? `${quoted(typed)} is not a class: 1 or blue, −1 or orange.`;

/** Points from a spreadsheet's cells, or a refusal. They start at `column`, and row k lies over `under(k)`. */
export function pasted(text, column, under) {
  const lines = text.split("\n").filter((line) => line.trim());
  const rows = [];
  for (const [k, line] of lines.entries()) {
    const row = [...under(k)];
    for (const [j, cell] of line.trimEnd().split("\t").entries()) {
      const read = [coordinate, coordinate, label][column + j];
      row[column + j] = read ? read(cell) : "There are more columns than x, y and class.";
    }
    const refusal =
      row.find((value) => typeof value === "string") ?? (row.includes(null) && "A new point needs x and y.");
    if (refusal) return `Pasted row ${k + 1}: ${refusal} Import reads other kinds of table.`;
    rows.push(row);
  }
  return rows;
}

/** A coordinate as it is shown until its cell has the focus. Cutting it short would hide its exponent. */
export function brief(value) {
  if (String(value).length <= WIDTH) return value;
  const rounded = [6, 5, 4, 3, 2].map((figures) => `≈${Number(value.toPrecision(figures))}`);
  return rounded.find((text) => text.length <= WIDTH) ?? `≈${value.toExponential(1)}`;
}
