/** The scene, which the browser owns, with its view and its undo history. They outlive a reload. */

import { limits, viewing } from "#web/config.js";

const STORAGE_PREFIX = "hsviz-1-";

export class Store {
  /** Never changed in place, so two scenes or two points are the same exactly when they are `===`. */
  scene = null;
  view = { frame: [0, 0, 1.1, 1], step: null, camera: null };
  /** The fragment that this tab last wrote to the address. */
  link = null;
  /** Names the drawing since a link was last opened. The browser's history has it for each address written. */
  line = null;
  /** Grows when history is rewound or another scene is opened: answers from before that are void. */
  epoch = 0;
  /** The reading of a file that the scene came from. It follows Undo, and is not kept over a reload. */
  origin = null;
  /** The scene as a link or a reload brought it, before any edit. */
  opened = null;
  past = [];
  future = [];
  /** Each workspace has a scene, a view and a history of its own, so that a lesson never replaces a drawing. */
  workspace = null;
  #workspaces = new Map();
  #gesture = null;
  #undone = []; // what could be redone before that gesture
  #onChange;
  #storage;

  /** With no `storage`, nothing outlives a reload. */
  constructor(onChange, storage) {
    this.#onChange = onChange;
    this.#storage = storage;
  }

  /** Edits that share a gesture are undone together. An edit starts a new run, shown at its end. */
  edit(scene, gesture, view = {}) {
    if (this.scene && gesture !== this.#gesture) {
      this.past = [
        ...this.past.slice(1 - limits.undo),
        { scene: this.scene, frame: view.frame && this.view.frame, origin: this.origin },
      ];
      [this.#undone, this.future] = [this.future, []];
    }
    this.#gesture = gesture;
    this.scene = scene;
    this.look({ step: null, ...view });
  }

  /**
   * Change the settings. Those that only choose what to look at are no step to undo: they change in the
   * neighbouring steps too, so that Undo and Redo leave them as they are.
   */
  adjust(settings, gesture, view = {}, passing = false) {
    const old = this.scene.settings;
    const differs = (name) => JSON.stringify(old[name]) !== JSON.stringify(settings[name]);
    const names = Object.keys({ ...old, ...settings }).filter(differs);
    const looks = names.filter((name) => viewing.includes(name));
    if (looks.length < names.length && !passing) return this.edit({ ...this.scene, settings }, gesture, view);
    if (names.length) {
      const values = Object.fromEntries(looks.map((name) => [name, settings[name]]));
      const amended = (scene) => ({ ...scene, settings: { ...scene.settings, ...values } });
      for (const entry of [...this.past, ...this.future])
        if (entry.scene.settings.lesson === old.lesson) entry.scene = amended(entry.scene);
      this.scene = { ...this.scene, settings };
    }
    this.look(view);
  }

  /** Take up a topic's example. It is not the user's work, so it is no step to undo. */
  pass({ points, settings }, view) {
    for (const entry of [this.past.at(-1), this.future.at(-1)]) if (entry) entry.frame ??= this.view.frame;
    this.scene = { ...this.scene, points };
    this.adjust(settings, {}, view, true);
  }

  /** Open the scene of a link, which begins a new line. */
  follow(change) {
    this.line = Math.random().toString(36).slice(2);
    this.open(change);
    this.opened = this.scene;
  }

  /** Replace the scene and the view, which voids the answers that are on their way. */
  open({ points, settings, ...view }, gesture = {}, origin = null) {
    this.epoch += 1;
    this.edit({ points, settings }, gesture, view);
    this.origin = origin;
  }

  look(view) {
    this.view = { ...this.view, ...view };
    this.#onChange();
  }

  forgetHistory() {
    [this.past, this.future] = [[], []];
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Take back a gesture that turned out to be something else, such as the first finger of a pinch. */
  cancel(gesture) {
    if (gesture !== this.#gesture) return;
    this.future = this.#undone;
    this.#travel(this.past, []);
  }

  #travel(from, to) {
    if (!from.length) return;
    const { scene, frame, origin } = from.pop();
    to.push({ scene: this.scene, frame: frame && this.view.frame, origin: this.origin });
    this.origin = origin;
    this.scene = scene;
    this.#gesture = null;
    this.epoch += 1;
    this.look({ step: null, frame: frame ?? this.view.frame });
  }

  /** Returns false if the browser would not keep it. */
  save() {
    const { scene, view, link, line } = this;
    const recent = (entries) => {
      let room = limits.stored;
      const first = entries.findLastIndex((entry) => (room -= entry.scene.points.length) < 0) + 1;
      return entries.slice(first).map(({ scene, frame }) => ({ scene, frame }));
    };
    const saved = { scene, view, link, line, past: recent(this.past), future: recent(this.future) };
    try {
      this.#storage().setItem(STORAGE_PREFIX + this.workspace, JSON.stringify(saved));
      return true;
    } catch {
      return false;
    }
  }

  /** Put the present workspace away, and take up another as it was left. */
  use(workspace) {
    const { scene, view, link, line, origin, past, future } = this;
    this.#workspaces.set(this.workspace, { scene, view, link, line, origin, past, future });
    if (scene) this.save();
    this.#takeUp(workspace);
  }

  /** Another document of this tab may have changed the workspaces while this one was frozen. */
  restore() {
    if (!this.#stored(this.workspace)) return;
    this.#workspaces.clear();
    this.#takeUp(this.workspace);
    this.#onChange();
  }

  #takeUp(workspace) {
    const empty = { scene: null, link: null, line: null, origin: null, past: [], future: [] };
    Object.assign(this, empty, this.#workspaces.get(workspace) ?? this.#stored(workspace), { workspace });
    if (!this.#workspaces.has(workspace)) this.opened = this.scene;
    this.#gesture = null;
    this.epoch += 1;
  }

  #stored(workspace) {
    try {
      return JSON.parse(this.#storage().getItem(STORAGE_PREFIX + workspace));
    } catch {
      return null; // Storage can be forbidden, as in some embedded frames. The address still holds the scene.
    }
  }
}
