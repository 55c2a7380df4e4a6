/** The Share folder: the link, and the downloads. */

import { element } from "#web/dom.js";
import { sleep } from "#web/frames.js";
import { fileRequest, Form, save } from "#web/net/files.js";
import { SvgContext } from "#web/plane/svg.js";

const PATIENCE_MS = 60_000;
const PRINT_PIXELS = 2400; // the least length of the long side of a PNG

function painted(stage, ctx) {
  const { width, height } = stage.plane.surface;
  ctx.fillStyle = stage.colours.paper;
  ctx.fillRect(0, 0, width, height);
  stage.plane.paint({ ctx, colours: stage.colours, zoom: stage.zoom });
}

const blobAt = async (address) => (await fetch(address)).blob();

/** The files that are made in the browser, by the code that paints the screen. Python makes the rest. */
const PICTURES = {
  "plane.svg"(stage) {
    const ctx = new SvgContext(stage.plane.surface);
    painted(stage, ctx);
    return ctx.toBlob();
  },
  "plane.png"(stage) {
    const { width, height } = stage.plane.surface;
    const scale = Math.ceil(PRINT_PIXELS / Math.max(width, height));
    const canvas = element("canvas", {
      width: Math.floor(width * scale),
      height: Math.floor(height * scale),
    });
    const ctx = canvas.getContext("2d", { willReadFrequently: true });
    ctx.scale(scale, scale);
    painted(stage, ctx);
    return blobAt(canvas.toDataURL()); // toBlob waits up to a second for an idle moment
  },
  "space.png": async (stage) => blobAt(await stage.space.toImage(PRINT_PIXELS)),
};

/** A boundary that belongs to earlier points must not be saved, so the fit is waited for. */
async function pictureFile(stage, kind) {
  const until = performance.now() + PATIENCE_MS;
  while (!stage.scheduler.current || stage.picture.unready || (kind === "space.png" && stage.space.behind)) {
    if (stage.player.playing) stage.player.pause();
    if (performance.now() > until) throw new Error("The fit is not ready. Try again when it is on screen.");
    await sleep(50);
  }
  return PICTURES[kind](stage);
}

/** A run that is still going on is exported at the step that it has reached. */
async function pythonFile(stage, kind) {
  const { pending, timeline } = stage.picture;
  const { view } = stage.scheduler.question();
  if (pending && timeline && kind !== "scene.json") view.step = timeline.step;
  return (await fileRequest(stage, kind, { view })).blob();
}

export class Sharing extends Form {
  title = "Share";
  #stage;
  #shared = {};

  constructor(stage, options) {
    super(stage);
    this.options = { ...options };
    this.#stage = stage;
  }

  get #behind() {
    const { scene, view } = this.#stage.store;
    return scene !== this.#shared.scene || view !== this.#shared.view;
  }

  open() {
    if (this.#behind) this.withdraw(["address", "barcode", "code"]);
    this.#shared = { ...this.#stage.store };
    this.options.address = location.origin + location.pathname;
    this.ask("share");
  }

  again() {
    this.open();
  }

  /** Called when a gesture has ended, so that the link is never of an earlier scene. */
  catchUp() {
    if (this.#stage.drawer.name === "share" && this.#behind) this.open();
  }

  send(name, value) {
    if (name === "download") return this.#download(value);
    this.options[name] = value;
    this.open();
  }

  async #download(kind) {
    const stage = this.#stage;
    this.fail("");
    stage.root.style.cursor = "progress";
    try {
      const blob = await (kind in PICTURES ? pictureFile(stage, kind) : pythonFile(stage, kind));
      save(blob, `hsviz-${kind}`);
    } catch ({ message }) {
      this.fail(message);
    }
    stage.root.style.cursor = "";
  }

  contents() {
    return this.describe();
  }
}
