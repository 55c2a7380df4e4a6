/** Keeps the address, and the tab's own storage, holding the scene. Python writes and reads the links. */

const PREFIX = "scene=";
const MIN_GAP_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

export class Address {
  #store;
  #dialogue;
  #onSettled;
  #written = {};
  #resting = false;

  /** `onSettled(kept)` is called after each write, with where the scene is kept: link, tab or nowhere. */
  constructor(store, dialogue, onSettled) {
    this.#store = store;
    this.#dialogue = dialogue;
    this.#onSettled = onSettled;
    store.restore();
    if (!this.#follow() && !store.scene) dialogue.open(null);
    addEventListener("hashchange", ({ oldURL }) => {
      // Going back to another page meets that page's old link, but the drawing goes with the user.
      if (new URL(oldURL).pathname !== location.pathname || !this.#follow()) this.rewrite();
    });
    addEventListener("pagehide", () => store.scene && store.save());
  }

  /** Open the address's link, unless this tab wrote it: the stored scene is then the same or newer. */
  #follow() {
    const link = location.hash.slice(1);
    const foreign = link.startsWith(PREFIX) && link !== this.#store.link;
    if (foreign) {
      this.#written = {};
      this.#dialogue.open(link);
    }
    return foreign;
  }

  /** A change of page drops the fragment. */
  rewrite() {
    const { link } = this.#store;
    if (this.#dialogue.owes()) this.#written = {};
    else
      history.replaceState(history.state, "", location.pathname + location.search + (link ? `#${link}` : ""));
  }

  /** The question that brings the address up to date, if it is behind. */
  chore() {
    const { scene, view } = this.#store;
    if (this.#resting || (scene === this.#written.scene && view === this.#written.view)) return null;
    const receive = ({ link }) => {
      if (this.#dialogue.owes()) return;
      this.#written = { scene, view };
      this.#store.link = link ?? null;
      this.rewrite();
      const stored = this.#store.save();
      this.#onSettled(link ? "link" : stored ? "tab" : "nowhere");
      this.#resting = true;
      setTimeout(() => {
        this.#resting = false;
        this.#dialogue.wake();
      }, MIN_GAP_MS);
    };
    return { question: this.#dialogue.question({ only: "link" }), receive };
  }
}
