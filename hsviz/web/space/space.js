/** The 3D view. Plotly draws it, no more often than its cost allows. */

import { element, h, render } from "#web/dom.js";
import { nextFrame, sleep } from "#web/frames.js";
import { grips } from "#web/space/grips.js";
import { ABOVE, Orbit } from "#web/space/orbit.js";
import { PlotlyScene } from "#web/space/plotly.js";
import { prepared } from "#web/space/traces.js";

const QUICK_MS = 55; // with a GPU, a drawing cheaper than this is done at every frame
const SLOW_PERIOD_MS = 66;
const DEAR_MS = 300; // a drawing dearer than this waits until the hand lets go
const COARSE = 1.8; // with no GPU, a view in motion has pixels this much larger
const REACH = 12;
const USUAL_SIDE = 400; // pixels: in a smaller view, markers and type shrink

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
  #orbit;
  #loadPlotly;
  #plotly = null;
  #pixelRatio = 1;
  #picture = null;
  #fetching = null;
  #space = null; // Python's description of what is drawn
  #size = [0, 0];
  #camera = null; // the store's, as last drawn
  #outdated = false; // whether a newer picture has come
  #coarse = false; // as last drawn
  #dirty = false;
  #busy = false;
  #drawings = 0;
  #cost = Infinity; // of the last drawing; the first has to load Plotly and compile its shaders

  constructor(stage, store, loadPlotly) {
    this.#stage = stage;
    this.#store = store;
    this.#loadPlotly = loadPlotly;
    this.#orbit = new Orbit(stage, store, this.plot, () => this.#redraw());
    new ResizeObserver(() => this.#redraw()).observe(this.element);
    this.plot.addEventListener("pointermove", (event) =>
      stage.point(event.buttons ? -1 : this.#pointAt(event)),
    );
    this.plot.addEventListener("pointerleave", () => stage.point(-1));
    this.plot.addEventListener("webglcontextlost", () => this.#redraw(), { capture: true });
  }

  show(picture) {
    const fresh = picture !== this.#picture && !(picture?.unready && this.#space);
    if (fresh) [this.#picture, this.#outdated] = [picture, true];
    // A gesture that has ended lets the camera follow the plane.
    else if (this.#space && this.#store.scene && !this.#outdated) this.#offerCamera();
    const blurred = this.#coarse && !this.#hurried;
    if (fresh || blurred || this.#orbit.moving || this.#camera !== this.#store.view.camera) this.#redraw();
  }

  get #hurried() {
    const { held, player } = this.#stage;
    const running = player.playing && !this.#space?.camera.directed;
    return this.#pixelRatio === 1 && (held || running || this.#orbit.turning);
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

  /** As a link would hold it. Null if nothing has been drawn, or if an animation directs it. */
  get camera() {
    return this.#space && this.#picture?.space && !this.#space.camera.directed ? this.#orbit.camera() : null;
  }

  /** Mark the point that is being pointed at. A ring over the plot costs no redrawing. */
  markPoint() {
    const row = this.#space?.points?.find(([index]) => index === this.#stage.pointed);
    const pixel = row && this.#project(row.slice(1));
    this.#halo.hidden = !pixel;
    if (pixel) this.#halo.style.translate = `${pixel[0]}px ${pixel[1]}px`;
  }

  #project = (place) =>
    this.#scene.exists ? this.#scene.project(place).map((share, k) => share * this.#size[k]) : null;

  #pointAt({ clientX, clientY }) {
    const { left, top } = this.plot.getBoundingClientRect();
    let [best, reach] = [-1, REACH];
    for (const [index, ...place] of this.#space?.points ?? []) {
      const [x, y] = this.#project(place) ?? [];
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < reach) [best, reach] = [index, distance];
    }
    return best;
  }

  #offerCamera() {
    const { lesson, topic } = this.#store.scene.settings;
    const subject = [this.#stage.scheduler.context.page, lesson, topic, this.#space.shape].join();
    this.#orbit.offer(this.#space.camera, subject);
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
      while ((this.#dirty || this.#orbit.moving) && this.#picture.space && this.element.clientWidth) {
        await this.#giveWay();
        await this.#drawOnce();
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

  /** With no GPU, a drawing holds up the 2D view, so it is followed by a rest, as is a slow fetch. */
  async #drawOnce() {
    const [start, outdated, first] = [performance.now(), this.#outdated, !this.#scene.exists];
    this.#dirty = this.#outdated = false;
    if (outdated) {
      const space = this.#picture.space === true ? await this.#fetch() : this.#picture.space;
      if (!space || !this.#store.scene) return;
      this.#space = space;
      this.#offerCamera();
    }
    if (!this.#space || !this.element.clientWidth) return;
    const fetched = performance.now();
    await this.#draw();
    await nextFrame();
    if (!outdated) return;
    await sleep(0);
    this.#cost = first ? 0 : performance.now() - fetched;
    this.quick = !first && this.#pixelRatio > 1 && this.#cost < QUICK_MS;
    if (!this.quick && !this.#space.camera.directed)
      await sleep(
        Math.max(start + SLOW_PERIOD_MS - performance.now(), this.#cost / 2, 2 * (fetched - start)),
      );
  }

  async #giveWay() {
    while (this.#stage.held && this.#cost > DEAR_MS) await sleep(50);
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
  }

  /** What Plotly is to draw. */
  #drawing({ eye }) {
    const { traces, box, shape } = this.#space;
    const [width, height] = this.#size;
    const zoom = Math.min(this.#stage.zoom, (Math.min(...this.#size) / USUAL_SIDE) ** 0.6);
    const ready = prepared(traces, eye, zoom);
    return { traces: ready, box, shape, width, height, paper: this.#stage.colours.paper };
  }

  async #draw() {
    if (this.#scene.lost) this.reset();
    const start = performance.now();
    this.#size = [this.element.clientWidth, this.element.clientHeight];
    this.#camera = this.#store.view.camera;
    const view = this.#orbit.view(...this.#size);
    this.#coarse = this.#hurried;
    const coarseness = this.#coarse ? COARSE : 1;
    await this.#scene.show(this.#plotly, this.#drawing(view), view, this.#pixelRatio, coarseness);
    const preset = (name, title, onclick) => h("button", { class: "hs-plain", title, onclick }, name);
    render(
      this.#overlay,
      h("div", { class: "hs-title" }, this.#space.title),
      grips(this.#space, this.#stage, this.#project),
      !this.#space.camera.directed &&
        h(
          "div",
          { key: "cameras", class: "hs-cameras" },
          preset("Edge-on", "Look along the plane", () => this.#orbit.goTo(null, this.#space.camera)),
          preset("Above", "Look straight down", () => this.#orbit.goTo(ABOVE)),
        ),
    );
    this.#notice.hidden = true;
    this.markPoint();
    performance.clearMeasures("hsviz 3D");
    performance.measure("hsviz 3D", { start });
    this.plot.dataset.drawings = ++this.#drawings;
  }
}
