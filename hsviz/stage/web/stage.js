/** The stage: it joins the store, the views and the controls, and lays out each picture. */

import { Address } from "./address.js";
import { blocks } from "./blocks.js";
import { Dialogue } from "./dialogue.js";
import { element, h, render } from "./dom.js";
import { beforeFrame } from "./frames.js";
import { iconButton } from "./icons.js";
import { listenForKeys } from "./keys.js";
import { stressed } from "./panels.js";
import { Plane } from "./plane.js";
import { Player } from "./player.js";
import { Space } from "./space.js";
import { Store } from "./store.js";
import { drawingTools, historyTools, zoomTools } from "./toolbar.js";
import { transport } from "./transport.js";

const NEAR_MS = 20;
const OFFLINE_MS = 2000;
const OFFLINE =
  "The server is not answering. Your drawing is safe in this tab, and the picture will catch up.";
const UNSHARED = {
  tab: "This scene is too large for a link. It survives a reload, but only in this tab.",
  nowhere: "This scene is too large for a link, and the browser will not store it. A reload would lose it.",
};

/** Put an element that is built once into a description. */
const slot = (made, props) =>
  h("div", { ...props, ref: (parent) => made.parentNode === parent || parent.prepend(made) });

export class Stage {
  root = element("div", { class: "hs-stage", "data-testid": "hsviz-stage", "data-revision": 0 });
  colours = {};
  /** How much larger than usual lines and type are painted. */
  zoom = 1;
  /** The index of the point under the pointer, in either view. */
  pointed = -1;
  table = false;
  charts = new Map();
  picture = null;
  #host;
  #painted = null;
  #held = false;
  #problem = "";
  #askedAt = 0;
  #answerMs = 0;
  #soon = 0;
  #offline = false;
  #offlineTimer = 0;
  #kept = "link";

  /** `host` has `wire`, `limits`, `loadPlotly()`, `report()` and `go(page)`. */
  constructor(host) {
    this.#host = host;
    this.limits = host.limits;
    this.store = new Store(() => this.#onChange());
    this.dialogue = new Dialogue(this.store, host.wire, this);
    this.player = new Player(this.store, this.dialogue, () => this.#onChange());
    this.plane = new Plane(this, this.store, (picture) => this.#onPainted(picture));
    this.space = new Space(this, this.store, host.loadPlotly);
    this.address = new Address(this.store, this.dialogue, (kept) => {
      if (kept !== this.#kept) this.#refresh();
      this.#kept = kept;
      host.report();
    });
    listenForKeys(this);
    addEventListener("pointerdown", ({ target }) => {
      for (const fold of this.root.querySelectorAll(".hs-bar details[open]"))
        fold.open = fold.contains(target);
    });
  }

  setTheme(dark, colours) {
    this.colours = colours;
    for (const [role, colour] of Object.entries(colours)) this.root.style.setProperty(`--hs-${role}`, colour);
    this.setContext({ dark });
  }

  setContext(values) {
    Object.assign(this.dialogue.context, values);
    this.dialogue.wake();
  }

  // What the controls and the views call.

  send(name, value, gesture) {
    this.#problem = "";
    this.dialogue.send(name, value, gesture);
  }

  owes(name) {
    return this.dialogue.owes(name);
  }

  /** While something is held, the address waits for the gesture to end. */
  hold(held) {
    this.#held = held;
    if (!held) this.#onChange();
  }

  point(index) {
    if (index === this.pointed) return;
    this.pointed = index;
    this.plane.surface.repaint();
    this.space.markPoint();
    this.#refresh();
  }

  /** Tell Python which named mark is under the pointer. */
  focus(name) {
    if ((name || "") !== this.dialogue.context.focus) this.setContext({ focus: name || "" });
  }

  choose(values) {
    Object.assign(this.plane, values);
    this.#onChange();
  }

  /** Picking a class means wanting to draw with it. */
  chooseClass(label) {
    this.choose({ label, tool: this.plane.tool === "spray" ? "spray" : "draw" });
  }

  toggleTable() {
    this.table = !this.table;
    this.#refresh();
    this.#host.report(true);
  }

  // What the dialogue calls.

  show(picture = undefined, points = undefined) {
    if (picture) {
      this.picture = picture;
      this.player.timeline = picture.timeline;
      this.plane.show(picture, points);
    }
    this.#repaint();
  }

  complain(problem) {
    this.#problem = problem;
    this.#refresh();
  }

  go(page) {
    this.#host.go(page);
  }

  waiting(waiting) {
    const setOffline = (offline) => {
      if (offline !== this.#offline) this.#refresh();
      this.#offline = offline;
    };
    if (waiting) {
      this.#askedAt = performance.now();
      this.#offlineTimer ||= setTimeout(() => setOffline(!this.#host.wire.live), OFFLINE_MS);
    } else {
      this.#answerMs += (performance.now() - this.#askedAt - this.#answerMs) / 4;
      clearTimeout(this.#offlineTimer);
      this.#offlineTimer = 0;
      setOffline(false);
    }
  }

  chores() {
    if (this.player.playing) return this.player.chore();
    return this.#held || this.picture !== this.#painted ? null : this.address.chore();
  }

  #onChange() {
    this.dialogue.wake();
    // A frame of the hand's own change would hold up the frame that also has the answer, if that is near.
    if (this.#answerMs < NEAR_MS) this.#soon ||= setTimeout(() => this.#repaint(), NEAR_MS);
    else this.#repaint();
  }

  #repaint() {
    clearTimeout(this.#soon);
    this.#soon = 0;
    this.plane.surface.repaint();
    this.#refresh();
  }

  #onPainted(picture) {
    const { dataset } = this.root;
    dataset.points = this.plane.points.length;
    if (!picture || picture === this.#painted) return;
    this.#painted = picture;
    dataset.region = picture.region;
    dataset.step = picture.timeline?.step ?? 0;
    dataset.steps = picture.timeline?.steps ?? 0;
    dataset.revision = Number(dataset.revision) + 1;
    setTimeout(() => this.dialogue.wake());
  }

  #refresh() {
    beforeFrame(this.#render);
  }

  #render = () => {
    const { picture } = this;
    const notice = this.#offline ? OFFLINE : this.#problem;
    const dismiss = !this.#offline && iconButton("close", "Dismiss", () => this.complain(""));
    const toast = notice && h("div", { key: "toast", class: "hs-toast", role: "alert" }, notice, dismiss);
    render(this.root, picture && this.#layout(picture), toast);
    this.space.show(picture);
  };

  #layout({ bar, sentence, alarm, actions, points, frame, space, panel, side, strip, timeline }) {
    const part = (name, ...children) => h("div", { key: name, class: `hs-${name}` }, children);
    const unshared = UNSHARED[this.#kept];
    return [
      part("bar", blocks(bar, this), part("history", historyTools(this))),
      part(
        "status",
        h("p", { class: alarm ? "hs-sentence hs-alarm" : "hs-sentence" }, stressed(sentence)),
        blocks(actions, this),
      ),
      part(
        "views",
        points === true && part("tools", drawingTools(this)),
        h(
          "div",
          { key: "plane", class: "hs-view" },
          slot(this.plane.surface.canvas, { class: "hs-fill" }),
          !frame && part("zoom", zoomTools(this)),
        ),
        (space || panel.length > 0) &&
          part(
            "beside",
            space &&
              h("div", { key: "space", class: "hs-view" }, slot(this.space.element, { class: "hs-fill" })),
            panel.length > 0 && part("panel", blocks(panel, this)),
          ),
        side.length > 0 &&
          part("side", blocks(side, this), unshared && h("p", { class: "hs-text hs-quiet" }, unshared)),
      ),
      strip.length > 0 && part("strip", blocks(strip, this)),
      timeline && part("transport", transport(this.player)),
    ];
  }
}
