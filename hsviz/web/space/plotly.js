/** Plotly's 3D scene. Every use of its internals is here, and docs/architecture.md lists them. */

import { element } from "#web/dom.js";
import { nextFrame } from "#web/frames.js";

/** Streamlit's own charts replace window.Plotly, so the stage keeps the one that it loaded. */
export const loadPlotly = (src) =>
  new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror }))).then(
    () => globalThis.Plotly,
  );

export class PlotlyScene {
  #plot;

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

  /** Plotly tells nobody of a rotation by touch, so the camera is read from its scene. */
  get camera() {
    return { ...this.#scene.getCamera(), width: this.#scene.glplot.getAspectratio().x };
  }

  /**
   * Plotly asks for every frame for ever. That drains a battery, and it makes Chromium hold back the
   * answer to a click for a whole frame. So its loop is ended, and frames are drawn when there is cause.
   */
  async takeOver() {
    const { glplot } = this.#scene;
    glplot.oncontextloss = null; // Plotly would wait for ever for the old one to come back
    this.#scene.updateFx = () => {}; // at each drawing, it would lock the camera for half a second
    glplot._stopped = true;
    await nextFrame();
    glplot._stopped = false;
  }

  redraw() {
    this.#scene?.glplot?.redraw();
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
