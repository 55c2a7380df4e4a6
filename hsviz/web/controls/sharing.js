/** The Share folder: the link, and the downloads. */

import { sleep } from "#web/frames.js";
import { fileRequest, Form, save } from "#web/net/files.js";

const PATIENCE_MS = 60_000;
const CHOSEN = ["view", "names", "equation"]; // for a figure, where the picture offers them

/** A boundary that belongs to earlier points must not be saved, so the fit is waited for. */
async function settled(stage) {
  const until = performance.now() + PATIENCE_MS;
  while (!stage.scheduler.current || stage.picture.unready) {
    if (stage.player.playing) stage.player.pause();
    if (performance.now() > until) throw new Error("The fit is not ready. Try again when it is on screen.");
    await sleep(50);
  }
}

/** A run that is still going on is exported at the step that it has reached. */
async function file(stage, kind, options) {
  const printed = /^(figure|steps)\./.test(kind);
  if (printed) await settled(stage);
  const { pending, timeline } = stage.picture;
  const { view } = stage.scheduler.question();
  if (pending && timeline && kind !== "scene.json") view.step = timeline.step;
  if (printed) view.camera ??= stage.space.camera;
  return (await fileRequest(stage, kind, { view, options })).blob();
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
      const applies = ([name, value]) => !CHOSEN.includes(name) || this.offers(name, value);
      const options = Object.fromEntries(Object.entries(this.options).filter(applies));
      save(await file(stage, kind, options), `hsviz-${kind}`);
    } catch ({ message }) {
      this.fail(message);
    }
    stage.root.style.cursor = "";
  }

  contents() {
    return this.describe();
  }
}
