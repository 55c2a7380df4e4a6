/** Python's traces, made ready for one screen and one direction of view. */

import { numbersOf } from "#web/space/plotly.js";

const isEmpty = ({ x, i }) => (i ? !i.length : !(x.bdata ?? x).length);

/** A trace whose `meta` is a colour has its near half drawn again in that colour, which tells front from back. */
function withNearHalf(trace, eye) {
  if (!trace.meta) return [trace];
  const [x, y] = [trace.x, trace.y].map(numbersOf);
  const z = numbersOf(trace.z).map((value, k) => (x[k] * eye[0] + y[k] * eye[1] < 0 ? NaN : value));
  return [trace, { ...trace, z, name: "near", line: { ...trace.line, color: trace.meta, width: 1 } }];
}

/**
 * Lines, markers and type are enlarged by `zoom`. Plotly reuses the mesh that has the same `uid`, and one that
 * was shaded would keep its shades.
 */
export function prepared(traces, eye, zoom) {
  const sized = (trace, index) => {
    const grown = (part, key) =>
      trace[part] && { [part]: { ...trace[part], [key]: trace[part][key] * zoom } };
    return {
      ...trace,
      uid: `${trace.intensity ? "shaded" : (trace.mode ?? trace.type)}${index}`,
      ...grown("line", "width"),
      ...grown("marker", "size"),
      ...grown("textfont", "size"),
    };
  };
  return traces
    .filter((trace) => !isEmpty(trace))
    .flatMap((trace) => withNearHalf(trace, eye))
    .map(sized);
}
