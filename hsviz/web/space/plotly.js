/** Plotly's 3D scene. Every use of its internals is here, and docs/architecture.md lists them. */

import { element } from "#web/dom.js";
import { nextFrame } from "#web/frames.js";
import { base64Bytes } from "#web/net/packed.js";

const ARRAYS = ["x", "y", "z", "i", "j", "k", "intensity"];
const DISTANCE = 30; // of the eye. It changes nothing in an orthographic view, but nothing may be behind it

/** Streamlit's own charts replace window.Plotly, so the stage keeps the one that it loaded. */
export const loadPlotly = (src) =>
  new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror }))).then(
    () => globalThis.Plotly,
  );

export const numbersOf = (array) => (array.bdata ? new Float32Array(base64Bytes(array.bdata).buffer) : array);

const xyz = ([x, y, z]) => ({ x, y, z });
const arraysOf = (trace) => ARRAYS.filter((name) => name in trace);
const unpacked = (trace) => Object.fromEntries(arraysOf(trace).map((name) => [name, numbersOf(trace[name])]));
const numbersKey = (trace) =>
  arraysOf(trace)
    .map((name) => trace[name].bdata ?? trace[name].join())
    .join();

/** A view `{eye, center, scale}` of a box with sides `shape`, in Plotly's terms. */
function lens({ eye, center, scale }, shape) {
  const target = center.map((value) => value * scale);
  const from = eye.map((value, k) => target[k] + (DISTANCE * value) / Math.hypot(...eye));
  return { from, target, aspectratio: xyz(shape.map((side) => side * scale)) };
}

/** A figure, as Plotly takes it. */
function figureOf({ traces, box, shape, width, height, paper }, view) {
  const [xaxis, yaxis, zaxis] = box.map((range) => ({ range, visible: false, showspikes: false }));
  const { from, target, aspectratio } = lens(view, shape);
  const camera = {
    eye: xyz(from),
    center: xyz(target),
    up: xyz([0, 0, 1]),
    projection: { type: "orthographic" },
  };
  const still = { dragmode: "turntable", hovermode: false, bgcolor: paper };
  return {
    data: traces.map((trace) => ({ ...trace, ...unpacked(trace) })),
    layout: {
      scene: { xaxis, yaxis, zaxis, aspectmode: "manual", aspectratio, camera, ...still },
      width,
      height,
      margin: { l: 0, r: 0, t: 0, b: 0 },
      showlegend: false,
      paper_bgcolor: paper,
    },
  };
}

export class PlotlyScene {
  #plot;
  #style = "";
  #numbers = [];
  #shape = null;

  constructor(plot) {
    this.#plot = plot;
  }

  get #scene() {
    return this.#plot._fullLayout?.scene?._scene;
  }

  get exists() {
    return Boolean(this.#scene?.glplot);
  }

  get lost() {
    return this.exists && this.#scene.glplot.gl.isContextLost();
  }

  /** `Plotly.react` works through every trace. So where only numbers differ, just those traces are updated. */
  async show(plotly, drawing, view, pixelRatio, coarseness) {
    const style = JSON.stringify(drawing, (key, value) => (ARRAYS.includes(key) ? undefined : value));
    const numbers = drawing.traces.map(numbersKey);
    if (this.exists && style === this.#style) {
      drawing.traces.forEach((trace, k) => {
        if (numbers[k] === this.#numbers[k]) return;
        this.#scene.traces[trace.uid].update(Object.assign(this.#plot._fullData[k], unpacked(trace)));
      });
    } else {
      const fresh = !this.exists;
      const config = { displayModeBar: false, showSendToCloud: false, plotGlPixelRatio: pixelRatio };
      await plotly.react(this.#plot, { ...figureOf(drawing, view), config });
      if (fresh) await this.#takeOver();
      // Nothing is ever picked, and the picture for picking would take as long as the one that is seen.
      for (const object of this.#scene.glplot.objects) object.drawPick = () => {};
    }
    [this.#style, this.#numbers, this.#shape] = [style, numbers, drawing.shape];
    if (this.exists) this.#scene.glplot.pixelRatio = pixelRatio / coarseness;
    this.look(view);
  }

  /**
   * Plotly asks for every frame for ever. That drains a battery, and it makes Chromium hold back the
   * answer to a click for a whole frame. So its loop is ended, and frames are drawn when there is cause.
   */
  async #takeOver() {
    const { glplot } = this.#scene;
    glplot.oncontextloss = null; // Plotly would wait for ever for the old one to come back
    glplot.camera.delay = 0; // it would ease towards each new view
    this.#scene.updateFx = () => {}; // at each drawing, it would lock the camera for half a second
    glplot._stopped = true;
    await nextFrame();
    glplot._stopped = false;
  }

  /** Draw it from this view. */
  look(view) {
    if (!this.exists) return;
    const { glplot } = this.#scene;
    const { from, target, aspectratio } = lens(view, this.#shape);
    glplot.setAspectratio(aspectratio);
    glplot.camera.lookAt(from, target, [0, 0, 1]);
    glplot.redraw();
  }

  /** Where a place is seen, as fractions of the plot's width and height. */
  project(place) {
    const { glplot, dataScale } = this.#scene;
    const { model, view, projection } = glplot.cameraParams;
    let v = [...place.map((value, axis) => value * dataScale[axis]), 1];
    for (const m of [model, view, projection])
      v = v.map((_, row) => v.reduce((sum, x, k) => sum + m[4 * k + row] * x, 0));
    return [(1 + v[0] / v[3]) / 2, (1 - v[1] / v[3]) / 2];
  }
}
