/** Keeps the address, and the tab's own storage, holding the scene. Python writes and reads the links. */

const OURS = /^(scene|step)=/;
const MIN_GAP_MS = 350; // Safari refuses more than 100 changes of address in 30 seconds

export class Address {
  /** Where the scene was last kept: link, tab or nowhere. */
  kept = "link";
  #store;
  #dialogue;
  #onSettled;
  #written = {};
  #resting = false;

  /** `onSettled` is called after each write. */
  constructor(store, dialogue, onSettled) {
    this.#store = store;
    this.#dialogue = dialogue;
    this.#onSettled = onSettled;
    addEventListener("hashchange", ({ oldURL, newURL }) => {
      // Going back to another page meets that page's old link, but the drawing goes with the user.
      if (new URL(oldURL).pathname !== location.pathname || !this.#follow(new URL(newURL))) this.rewrite();
    });
    // A phone may discard a hidden tab without another word.
    for (const name of ["pagehide", "visibilitychange"])
      addEventListener(name, () => store.scene && store.save());
  }

  /** Take up the desk of a page. The first page of a tab also opens the link that it came with. */
  arrive(page, step) {
    const store = this.#store;
    const [first, desk] = [!store.desk, page === "lessons" ? "lessons" : "drawing"];
    if (desk !== store.desk) store.use(desk);
    else if (store.scene) store.look({ step });
    // A step's short link stands for whatever its lesson's file says now.
    if (first && store.link?.startsWith("step=")) store.link = null;
    if (!(first && this.#follow(location)) && !store.scene) this.#dialogue.open(null);
    this.rewrite();
  }

  /** Open the address's link, unless this tab wrote it: the stored scene is then the same or newer. */
  #follow({ hash }) {
    const link = hash.slice(1);
    const foreign = OURS.test(link) && link !== this.#store.link;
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
    const { scene, view, desk } = this.#store;
    if (this.#resting || (scene === this.#written.scene && view === this.#written.view)) return null;
    const receive = ({ link }) => {
      if (this.#dialogue.owes() || desk !== this.#store.desk) return;
      this.#written = { scene, view };
      this.#store.link = link ?? null;
      this.rewrite();
      const stored = this.#store.save();
      this.kept = link ? "link" : stored ? "tab" : "nowhere";
      this.#onSettled();
      this.#resting = true;
      setTimeout(() => {
        this.#resting = false;
        this.#dialogue.wake();
      }, MIN_GAP_MS);
    };
    return { question: this.#dialogue.question({ only: "link" }), receive };
  }
}
