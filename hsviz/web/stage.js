/** The stage: it joins the store, the views and the controls, and lays out each picture. */

import { glossary, palettes, styles } from "#web/config.js";
import { Announcer } from "#web/controls/announcer.js";
import { Drawer } from "#web/controls/drawer.js";
import { Glossary } from "#web/controls/glossary.js";
import { iconButton } from "#web/controls/icons.js";
import { Images } from "#web/controls/images.js";
import { keyList, listenForKeys } from "#web/controls/keys.js";
import { PointTable } from "#web/controls/points.js";
import { Presenter } from "#web/controls/presenter.js";
import { element, h, render } from "#web/dom.js";
import { beforeFrame } from "#web/frames.js";
import { layout, slot } from "#web/layout.js";
import { download } from "#web/net/files.js";
import { Scheduler } from "#web/net/scheduler.js";
import { Plane } from "#web/plane/plane.js";
import { Space } from "#web/space/space.js";
import { Homework } from "#web/state/homework.js";
import { Player } from "#web/state/player.js";
import { markDone } from "#web/state/progress.js";
import { Store } from "#web/state/store.js";
import { fitColumns, keepingFocus, scrollToTop } from "#web/upkeep.js";

const USUAL_TYPE = 15; // pixels: the size of type that a picture's sizes are meant for
const PRESENTER_ZOOM = 1.2; // how much thicker again lines are drawn when presenting
const NEAR_MS = 20;
const STALE_MS = 300;
const WORDS_MS = 70;
const OFFLINE_MS = 2000;
const OFFLINE =
  "The server is not answering. Your drawing is safe in this tab, and the picture will catch up.";
const UNSHARED = {
  tab: "This scene is too large for a link. It survives a reload, but only in this tab.",
  nowhere: "This scene is too large for a link, and the browser will not store it. A reload would lose it.",
};

export class Stage {
  root = element("div", { class: "hs-stage", "data-testid": "hsviz-stage", "data-revision": 0 });
  colours = {};
  /** How much larger than usual lines and type are painted. */
  zoom = 1;
  /** The index of the point under the pointer, in either view. */
  pointed = -1;
  #life = new AbortController();
  /** Aborted when the stage is destroyed. Every listener outside its root takes it. */
  signal = this.#life.signal;
  /** The view that fills the stage: "2D", "3D" or neither. */
  filled = "";
  homework = new Homework(this);
  images = new Images(this);
  table = new PointTable(this);
  charts = new Map();
  picture = null;
  announcer = new Announcer();
  /** Set by a host that keeps the scene in the address. */
  address = null;
  /** How it stands alone in its window, as in a frame or an exported file: "embedded", "figure" or "notebook". */
  embedded = undefined;
  /** Whether a hand is in the middle of a gesture. */
  held = false;
  /** Whether the marks on show belong to an earlier scene. */
  stale = false;
  #style = element("style", {}, styles);
  #staleTimer = 0;
  #onChart = false;
  #painted = null;
  #subject = "";
  #fitted = "";
  #problem = "";
  #loading = null;
  #askedAt = 0;
  #answerMs = 0;
  #soon = 0;
  #later = 0;
  #renderedAt = 0;
  #offline = false;
  #offlineTimer = 0;

  /** @param {import("#web/hosts/host.js").Host} host */
  constructor(host) {
    const refresh = () => this.refresh();
    this.host = host;
    document.head.append(this.#style);
    this.store = new Store(() => this.#onChange(), host.storage);
    this.scheduler = new Scheduler(this.store, this);
    this.player = new Player(this.store, this.scheduler, () => this.#onChange());
    this.plane = new Plane(this, this.store, (picture) => this.#onPainted(picture));
    this.space = new Space(this, this.store, host.loadPlotly);
    this.presenter = new Presenter(this, refresh);
    this.glossary = new Glossary(glossary, refresh);
    this.drawer = new Drawer(
      { keys: { title: "Keys", contents: keyList }, ...host.folders?.(this) },
      refresh,
    );
    new ResizeObserver(() => this.#rescale()).observe(this.root);
    this.root.addEventListener("load", refresh, { capture: true }); // an image has its size
    listenForKeys(this);
    const closeFolds = ({ target }) => {
      for (const fold of this.root.querySelectorAll(".hs-bar details[open]"))
        fold.open = fold.contains(target);
    };
    addEventListener("pointerdown", closeFolds, { signal: this.signal });
  }

  /** Leave the page as if this stage had never been there. */
  destroy() {
    this.#life.abort();
    this.player.pause();
    this.setContext({ page: null }); // nothing more is asked
    clearInterval(this.#offlineTimer);
    this.space.reset();
    this.root.remove();
    this.#style.remove();
  }

  setTheme(dark) {
    const colours = (this.colours = palettes[dark ? "dark" : "light"]);
    for (const [role, colour] of Object.entries(colours)) this.root.style.setProperty(`--hs-${role}`, colour);
    this.setContext({ dark });
  }

  setContext(values) {
    Object.assign(this.scheduler.context, values);
    this.scheduler.wake();
  }

  /** Say how far Python has come in loading, as `{text, done}`, or with null that it is over. */
  setLoading(loading) {
    this.#loading = loading;
    this.refresh();
  }

  // What the controls and the views call.

  send(name, value, gesture) {
    this.#problem = "";
    if (name === "turn") this.player.move(value);
    else if (name === "download")
      download(this, value[0], value[1]).catch(({ message }) => this.complain(message));
    else this.scheduler.send(name, value, gesture);
  }

  fill(view) {
    this.filled = view;
    this.refresh();
  }

  /** Whether the controls under More are on show. */
  get showsMore() {
    return Boolean(this.root.querySelector(".hs-side > details[open]"));
  }

  /** A fold has been opened or shut. */
  unfolded(details) {
    this.refresh();
    if (details.open) details.lastChild.scrollIntoView({ block: "nearest" });
  }

  /** In a page of notes or a notebook, the wheel scrolls the page, and only Ctrl or a pinch zooms. */
  takesWheel(event) {
    return !["figure", "notebook"].includes(this.embedded) || event.ctrlKey;
  }

  owes(name) {
    return this.scheduler.owes(name);
  }

  /** While something is held, the address waits for the gesture to end. */
  hold(held, onChart = false) {
    this.held = held;
    this.#onChart = onChart;
    if (held) return;
    this.#onChange();
    this.refresh();
  }

  point(index) {
    if (index === this.pointed) return;
    this.pointed = index;
    this.plane.surface.repaint();
    this.space.markPoint();
    this.refresh();
  }

  /** Tell Python which named mark is under the pointer. */
  focus(name) {
    if ((name || "") !== this.scheduler.context.focus) this.setContext({ focus: name || "" });
  }

  choose(values) {
    Object.assign(this.plane, values);
    this.#onChange();
  }

  /** Picking a class means wanting to draw with it. */
  chooseClass(label) {
    this.choose({ label, tool: this.plane.tool === "spray" ? "spray" : "draw" });
  }

  // What the scheduler calls.

  show(picture = undefined, scene = undefined) {
    if (picture) {
      this.picture = picture;
      if (!this.root.querySelector(".hs-term:focus")) this.glossary.show("");
      markDone(picture.teaching.achieved);
      this.player.timeline = picture.timeline;
      this.plane.show(picture, scene.points);
      if (!picture.prepared) this.homework.show(picture.teaching.work, scene);
    }
    this.#setStale(Boolean(this.picture?.unready));
    this.#repaint(!this.player.playing);
  }

  complain(problem) {
    this.#problem = problem;
    this.refresh();
  }

  waiting(waiting) {
    const setOffline = (offline) => {
      if (offline !== this.#offline) this.refresh();
      this.#offline = offline;
    };
    if (waiting) {
      this.#askedAt = performance.now();
      if (!this.scheduler.current && !this.player.playing)
        this.#staleTimer ||= setTimeout(() => this.#setStale(!this.scheduler.current), STALE_MS);
      if (!this.host.isLive) return;
      const silent = () => !this.host.isLive() || performance.now() - this.#askedAt > 2 * OFFLINE_MS;
      this.#offlineTimer ||= setInterval(() => setOffline(this.#offline || silent()), OFFLINE_MS);
    } else {
      this.#answerMs += (performance.now() - this.#askedAt - this.#answerMs) / 4;
      clearInterval(this.#offlineTimer);
      this.#offlineTimer = 0;
      setOffline(false);
    }
  }

  tasks() {
    if (this.player.playing) return this.player.task();
    return this.held || this.picture !== this.#painted ? null : this.address?.task();
  }

  /** What was worked out for an earlier scene fades, once its replacement is noticeably late. */
  #setStale(stale) {
    clearTimeout(this.#staleTimer);
    this.#staleTimer = 0;
    if (stale === this.stale) return;
    this.stale = stale;
    this.root.toggleAttribute("data-stale", stale);
    this.plane.surface.repaint();
  }

  #onChange() {
    this.scheduler.wake();
    // A frame of the hand's own change would hold up the frame that also has the answer, if that is near.
    if (this.#answerMs < NEAR_MS) this.#soon ||= setTimeout(() => this.#repaint(), NEAR_MS);
    else this.#repaint();
  }

  #repaint(ahead = false) {
    clearTimeout(this.#soon);
    this.#soon = 0;
    if (ahead) this.plane.surface.paintAhead();
    else this.plane.surface.repaint();
    this.refresh();
  }

  #onPainted(picture) {
    const { dataset } = this.root;
    dataset.points = this.plane.points.length;
    if (!picture || picture === this.#painted) return;
    this.#painted = picture;
    if (!picture.prepared) dataset.live = true;
    dataset.region = picture.plane.region;
    dataset.step = picture.timeline?.step ?? 0;
    dataset.steps = picture.timeline?.steps ?? 0;
    dataset.revision = Number(dataset.revision) + 1;
    setTimeout(() => this.scheduler.wake());
  }

  /** What is painted keeps in proportion to the type, which grows with the screen. */
  #rescale() {
    const type = parseFloat(getComputedStyle(this.root).fontSize) || USUAL_TYPE;
    const zoom = Math.max(1, type / USUAL_TYPE) * (this.presenter.presenting ? PRESENTER_ZOOM : 1);
    this.refresh();
    if (zoom === this.zoom) return;
    this.zoom = zoom;
    for (const { surface } of [this.plane, ...this.charts.values()]) surface.repaint();
  }

  /** In a gesture or strained playback, the plane has every frame. Words and charts can wait a few. */
  refresh() {
    const hurried = (this.held && !this.#onChart) || this.player.strained;
    const wait = hurried ? this.#renderedAt + WORDS_MS - performance.now() : 0;
    clearTimeout(this.#later);
    if (wait > 0) this.#later = setTimeout(() => beforeFrame(this.#render), wait);
    else beforeFrame(this.#render);
  }

  #toast() {
    const notice = this.#offline ? OFFLINE : this.#problem;
    const dismiss = !this.#offline && iconButton("close", "Dismiss", () => this.complain(""));
    if (notice) return h("div", { key: "toast", class: "hs-toast", role: "alert" }, notice, dismiss);
    if (this.#loading) {
      const { text, done } = this.#loading;
      const bar = done !== undefined && h("progress", { max: 1, value: done, "aria-label": text });
      return h("div", { key: "loading", class: "hs-toast hs-loading", role: "status" }, text, bar);
    }
    return this.glossary.shown && h("div", { key: "gloss", class: "hs-toast hs-gloss" }, this.glossary.shown);
  }

  #tidy() {
    const { lesson, topic } = this.store.scene.settings;
    const subject = [this.scheduler.context.page, lesson, topic].join();
    if (this.#subject && subject !== this.#subject) scrollToTop(this.root);
    const fitted = [subject, innerWidth, innerHeight, this.zoom, this.picture.teaching.hidden].join();
    fitColumns(this.root, fitted !== this.#fitted);
    [this.#subject, this.#fitted] = [subject, fitted];
  }

  #render = () => {
    const { picture, root } = this;
    if (this.signal.aborted) return;
    this.#renderedAt = performance.now();
    const filling = this.presenter.presenting ? "presenting" : this.embedded;
    if (filling !== root.dataset.filling) {
      root.toggleAttribute("data-filling", Boolean(filling));
      if (filling) root.dataset.filling = filling;
    }
    const parts = picture && layout(picture, this, UNSHARED[this.address?.kept]);
    const announcer = slot(this.announcer.element, { key: "announcer", class: "hs-unseen" });
    keepingFocus(root, () => render(root, parts, this.drawer.describe(), this.#toast(), announcer));
    if (picture && !this.held && this.scheduler.current) this.#tidy();
    this.space.show(picture);
    if (picture?.blocks.sheet.length) this.#onPainted(picture);
    if (picture && !this.player.playing) {
      const notes = picture.blocks.guide.filter((block) => block.tone).map((block) => block.text);
      this.announcer.describe([...notes, picture.status.sentence].join(" "));
    }
  };
}
