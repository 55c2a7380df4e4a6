/** Keeps the address, and the tab's own storage, holding the scene. Python writes and reads the links. */

const MIN_GAP_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

/** The link in the fragment of an address, or null. */
export const linkIn = (hash) => (/^#(scene|step)=/.test(hash) ? hash.slice(1) : null);

export class Address {
  /** Where the scene was last kept: link, tab or nowhere. */
  kept = "link";
  #store;
  #scheduler;
  #onSettled;
  #written = {};
  #resting = false;
  /** The entry of the browser's history that has been gone to, until its page is on the stage. */
  #visit = { ...history.state?.hsviz, hash: location.hash };

  /** `onSettled` is called after each write. */
  constructor(store, scheduler, onSettled) {
    this.#store = store;
    this.#scheduler = scheduler;
    this.#onSettled = onSettled;
    addEventListener("popstate", () => {
      this.#visit = { ...history.state?.hsviz, hash: location.hash };
      // If the entry is another page's, the host is about to change to it.
      if ([undefined, scheduler.context.page].includes(this.#visit.page)) this.#return();
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (!persisted) return;
      store.restore();
      this.#visit = { ...history.state?.hsviz, hash: location.hash };
      this.#return();
    });
    // A phone may discard a hidden tab without another word.
    addEventListener("pagehide", () => store.scene && store.save());
    addEventListener("visibilitychange", () => document.hidden && store.scene && store.save());
  }

  /** Take up the workspace of a page. Given a `step`, or null for the end, the scene is ready for that page. */
  arrive(page, step) {
    const store = this.#store;
    const [first, workspace] = [!store.workspace, page === "lessons" ? "lessons" : "drawing"];
    const reloaded = first && linkIn(location.hash) !== null;
    if (workspace !== store.workspace) store.use(workspace);
    else if (store.scene) store.look({ step: step ?? null });
    if (this.#return()) return;
    if (workspace === "drawing" && step === undefined && !reloaded) this.#scheduler.send("arrive", null);
    else if (workspace === "lessons" && first) this.#scheduler.send("reloaded", null);
  }

  /**
   * An entry of the history that this tab wrote holds an older state of the same drawing. The drawing goes
   * with the user, so only the topic returns. Any other link is opened. Returns whether one was.
   */
  #return() {
    const store = this.#store;
    const { hash = "", line, topic } = this.#visit ?? {};
    const link = linkIn(hash);
    const own = store.scene && line && line === store.line;
    const foreign = !own && link !== null && (link !== store.link || link.startsWith("step="));
    const opening = foreign || !store.scene;
    this.#visit = null;
    this.#written = {};
    if (opening) this.#scheduler.open(foreign ? link : null);
    else if (own && store.workspace === "drawing") store.adjust({ ...store.scene.settings, topic }, {});
    this.rewrite();
    return opening;
  }

  /** A change of page drops the fragment. */
  rewrite() {
    const { link, line, scene } = this.#store;
    if (this.#visit || this.#scheduler.owes()) return void (this.#written = {});
    const hsviz = { line, page: this.#scheduler.context.page, topic: scene?.settings.topic };
    const address = location.pathname + location.search + (link ? `#${link}` : "");
    history.replaceState({ ...history.state, hsviz }, "", address);
  }

  /** The question that brings the address up to date, if it is behind. */
  task() {
    const { scene, view, workspace } = this.#store;
    if (this.#resting || (scene === this.#written.scene && view === this.#written.view)) return null;
    const receive = ({ link }) => {
      if (this.#scheduler.owes() || workspace !== this.#store.workspace) return;
      this.#written = { scene, view };
      this.#store.link = link ?? null;
      this.rewrite();
      const stored = this.#store.save();
      this.kept = link ? "link" : stored ? "tab" : "nowhere";
      this.#onSettled();
      this.#resting = true;
      setTimeout(() => {
        this.#resting = false;
        this.#scheduler.wake();
      }, MIN_GAP_MS);
    };
    return { question: this.#scheduler.question({ only: "link" }), receive };
  }
}
