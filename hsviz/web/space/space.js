/** The 3D view. Plotly draws it, no more often than its cost allows, and the camera is the user's. */

import { element, h, render } from "#web/dom.js";
import { nextFrame, sleep } from "#web/frames.js";
import { PlotlyScene } from "#web/space/plotly.js";

const QUICK_MS = 55; // a drawing cheaper than this, with the frames that show it, is done at every frame
const SLOW_PERIOD_MS = 180;
const DEAR_MS = 300; // a drawing dearer than this waits until the hand lets go
const PAUSE_MS = 140; // with no new picture for this long, the hand has paused
const GLIDE_MS = 150; // the camera eases for a moment after the hand stops
const TRAIL_MS = 40; // what Plotly draws is where its camera was this long ago
const REACH = 12;
const ZOOM = 1.42;
const xyz = ([x, y, z]) => ({ x, y, z });

/** Null without WebGL; else whether it is emulated on the processor. */
function emulated() {
  const gl = document.createElement("canvas").getContext("webgl");
  if (!gl) return null;
  const renderer = gl.getParameter(
    gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

/**
 * A trace with its lines, markers and type enlarged. Plotly reuses the mesh that has the same `uid`, and
 * one that was shaded keeps its old shades when it is given a plain colour.
 */
function prepared(trace, index, zoom) {
  const uid = `${trace.intensity ? "shaded" : trace.type}${index}`;
  const grown = (part, key) => trace[part] && { [part]: { ...trace[part], [key]: trace[part][key] * zoom } };
  return {
    ...trace,
    uid,
    ...grown("line", "width"),
    ...grown("marker", "size"),
    ...grown("textfont", "size"),
  };
}

export class Space {
  plot = element("div", { "data-testid": "hsviz-space", class: "hs-plot" });
  #scene = new PlotlyScene(this.plot);
  #halo = element("div", { class: "hs-halo", hidden: true });
  #notice = element("p", { class: "hs-notice" }, "Loading the 3D view…");
  #overlay = element("div");
  element = element("div", { class: "hs-space" }, this.#notice, this.plot, this.#halo, this.#overlay);
  /** Whether it can be drawn at every frame. If so it comes with each picture, and if not it is fetched. */
  quick = false;
  #stage;
  #store;
  #loadPlotly;
  #plotly = null;
  #pixelRatio = 1;
  #picture = null;
  #fetching = null;
  #drawn = null;
  #dirty = false;
  #busy = false;
  #known = undefined; // the store's camera, as last applied or reported
  #drawings = 0;
  #shownAt = 0;
  #cost = Infinity; // of the last drawing; the first has to load Plotly and compile its shaders
  #followUntil = 0;

  constructor(stage, store, loadPlotly) {
    this.#stage = stage;
    this.#store = store;
    this.#loadPlotly = loadPlotly;
    new ResizeObserver(() => this.#redraw()).observe(this.element);
    for (const name of ["pointerdown", "pointermove", "pointerup", "touchmove", "wheel"]) {
      const onInput = (event) => (name !== "pointermove" || event.buttons) && this.#followHand();
      this.plot.addEventListener(name, onInput, { capture: true, passive: true });
    }
    this.plot.addEventListener("pointermove", (event) =>
      stage.point(event.buttons ? -1 : this.#pointAt(event)),
    );
    this.element.addEventListener("wheel", (event) => stage.takesWheel(event) || event.stopPropagation(), {
      capture: true,
      passive: true,
    });
    this.plot.addEventListener("pointerleave", () => stage.point(-1));
  }

  show(picture) {
    if (picture === this.#picture || (picture?.unready && this.#drawn)) return;
    this.#picture = picture;
    this.#shownAt = performance.now();
    this.#redraw();
  }

  /** Whether a newer picture is still to be drawn. */
  get behind() {
    return this.#busy;
  }

  /** The question that fetches the 3D view, if it is being waited for. */
  task() {
    const receive = ({ space }) => {
      this.#fetching(space);
      this.#fetching = null;
    };
    return (
      this.#fetching && { question: this.#stage.scheduler.question({ only: "space", spaces: true }), receive }
    );
  }

  #fetch() {
    this.#stage.scheduler.wake();
    return new Promise((resolve) => (this.#fetching = resolve));
  }

  /** A PNG, as a data address, whose long side has at least this many pixels. */
  async toImage(pixels) {
    if (!this.#drawn) throw new Error("There is no 3D view to save.");
    const scale = Math.ceil(pixels / Math.max(this.#drawn.width, this.#drawn.height));
    // Plotly's own `scale` only enlarges the pixels of a WebGL scene, so a larger one is drawn.
    const { data, layout } = this.#figure(this.#drawn, this.#camera(), scale / 2);
    const size = { width: layout.width, height: layout.height, scale: 2 };
    return this.#plotly.toImage(
      { data, layout, config: { plotGlPixelRatio: 2 } },
      { format: "png", ...size },
    );
  }

  #lookFrom(eye) {
    this.#store.look({ camera: [...eye, 0, 0, 0, 1] });
    this.#redraw();
  }

  /** Mark the point that is being pointed at. A ring over the plot costs no redrawing. */
  markPoint() {
    const row = this.#drawn?.points?.find(([index]) => index === this.#stage.pointed);
    const pixel = row && this.#project(row.slice(1));
    this.#halo.hidden = !pixel;
    if (pixel) this.#halo.style.translate = `${pixel[0]}px ${pixel[1]}px`;
  }

  #camera() {
    if (!this.#scene.exists || this.#store.view.camera !== this.#known) return this.#store.view.camera;
    const { eye, center, width } = this.#scene.camera;
    const zoom = width / this.#drawn.shape[0] / this.#drawn.magnified;
    return [eye.x, eye.y, eye.z, center.x, center.y, center.z, Math.min(20, Math.max(0.1, zoom))];
  }

  async #followHand() {
    const following = this.#followUntil > 0;
    this.#followUntil = performance.now() + GLIDE_MS;
    if (following) return;
    for (let last = false; !last;) {
      await nextFrame();
      last = performance.now() > this.#followUntil;
      this.#scene.redraw();
    }
    this.#followUntil = 0;
    if (!this.#drawn) return;
    this.#known = this.#camera()?.map((value) => Number(value.toFixed(6))) ?? null;
    this.#store.look({ camera: this.#known });
  }

  #project(place) {
    if (!this.#scene.exists) return null;
    const [x, y] = this.#scene.project(place);
    return [x * this.#drawn.width, y * this.#drawn.height];
  }

  #pointAt({ clientX, clientY }) {
    const { left, top } = this.plot.getBoundingClientRect();
    let [best, reach] = [-1, REACH];
    for (const [index, ...place] of this.#drawn?.points ?? []) {
      const [x, y] = this.#project(place) ?? [];
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < reach) [best, reach] = [index, distance];
    }
    return best;
  }

  async #redraw() {
    this.#dirty = true;
    if (this.#busy || !this.#picture?.space) return;
    this.#busy = true;
    try {
      await nextFrame(); // the 2D view goes first
      await sleep(0);
      await this.#giveWay();
      if (!(this.#plotly ??= await this.#load())) return;
      while (this.#dirty && this.#picture.space) {
        await this.#giveWay();
        this.#dirty = false;
        const start = performance.now();
        const apart = this.#picture.space === true;
        const space = apart ? await this.#fetch() : this.#picture.space;
        if (!space || !this.element.clientWidth) continue;
        const fetched = performance.now();
        const first = !this.#drawn;
        await this.#draw(space);
        await nextFrame();
        if (!this.quick) await nextFrame();
        await sleep(0);
        const cost = performance.now() - fetched;
        this.quick = this.#pixelRatio > 1 && cost < QUICK_MS;
        this.#cost = first ? 0 : cost;
        if (!this.quick || apart) await this.#rest(start, this.#cost, fetched - start);
      }
    } catch (error) {
      console.warn(error);
      if (this.#scene.lost) setTimeout(() => this.#redraw()); // it went in the middle of a drawing
      this.#notice.hidden = false;
      this.#notice.textContent = "The 3D view could not be drawn. It will be tried again at the next change.";
      this.reset();
    } finally {
      this.#busy = false;
    }
  }

  async #giveWay() {
    while (this.#stage.held && this.#cost > DEAR_MS) await sleep(50);
  }

  /** A slow drawing or a slow fetch holds up the 2D view, which a hand needs more than playback does. */
  async #rest(start, cost, fetching) {
    const end = performance.now();
    await sleep(Math.max(start + SLOW_PERIOD_MS - end, cost / 4));
    const moving = () => this.#stage.held && performance.now() < this.#shownAt + PAUSE_MS + fetching;
    while (moving() && performance.now() < end + 4 * (cost + fetching)) await sleep(25);
  }

  async #load() {
    const slow = emulated();
    if (slow === null) {
      this.#notice.textContent = "This browser has no WebGL, so there is no 3D view. Everything else works.";
      return false;
    }
    this.#pixelRatio = slow ? 1 : 2;
    return this.#loadPlotly();
  }

  reset() {
    if (this.#plotly) this.#plotly.purge(this.plot);
    this.#drawn = null;
  }

  /** The traces and layout of a 3D view, at `scale` times its size on the screen. */
  #figure({ traces, box, shape, width, height, magnified }, camera, scale = 1) {
    const [xaxis, yaxis, zaxis] = box.map((range) => ({ range, visible: false, showspikes: false }));
    const scene = {
      xaxis,
      yaxis,
      zaxis,
      aspectmode: "manual",
      aspectratio: xyz(shape.map((side) => side * magnified * camera[6])),
      camera: {
        eye: xyz(camera),
        center: xyz(camera.slice(3)),
        up: xyz([0, 0, 1]),
        projection: { type: "orthographic" },
      },
      dragmode: "turntable",
      hovermode: false,
      bgcolor: this.#stage.colours.paper,
    };
    const layout = {
      scene,
      width: Math.round(width * scale),
      height: Math.round(height * scale),
      margin: { l: 0, r: 0, t: 0, b: 0 },
      showlegend: false,
      paper_bgcolor: scene.bgcolor,
    };
    return { data: traces.map((trace, i) => prepared(trace, i, scale * this.#stage.zoom)), layout };
  }

  async #draw(space) {
    if (this.#scene.lost) this.reset();
    const { clientWidth: width, clientHeight: height } = this.element;
    const camera = this.#camera() ?? [...space.eyes.Oblique, 0, 0, 0, 1];
    const turned = this.#drawn && this.#known !== this.#store.view.camera;
    this.#known = this.#store.view.camera;
    // An orthographic view is as tall as its element, so a narrow one has to be shrunk to fit.
    const magnified = ZOOM * Math.min(1, width / height / 1.05);
    const config = { displayModeBar: false, showSendToCloud: false, plotGlPixelRatio: this.#pixelRatio };
    const fresh = !this.#drawn;
    this.#drawn = { ...space, width, height, magnified };
    await this.#plotly.react(this.plot, { ...this.#figure(this.#drawn, camera), config });
    if (fresh) {
      this.plot.on("plotly_webglcontextlost", () => this.#redraw());
      await this.#scene.takeOver();
    }
    if (turned) {
      await sleep(TRAIL_MS);
      this.#scene.redraw();
    }
    const preset = ([name, eye]) =>
      h("button", { class: "hs-plain", title: "Move the camera", onclick: () => this.#lookFrom(eye) }, name);
    const presets = h("div", { class: "hs-cameras" }, Object.entries(space.eyes).map(preset));
    render(this.#overlay, h("div", { class: "hs-title" }, space.title), presets);
    this.#notice.hidden = true;
    this.plot.dataset.drawings = ++this.#drawings;
    this.markPoint();
  }
}
