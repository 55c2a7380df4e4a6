/** Tells a screen reader what is going on, once things have been still for a moment. */

import { element } from "#web/dom.js";

const STILL_MS = 700;

export class Announcer {
  element = element("div", { class: "hs-unseen", role: "status" });
  #state = "";
  #owed = { remark: "", state: "" };
  #timer = 0;

  /** A passing remark, such as where the cursor is. A newer one replaces it. */
  say(remark) {
    this.#later({ remark });
  }

  /** The state of the stage, which is said only when it has changed. */
  describe(state) {
    if (state !== this.#state) this.#later({ state });
    this.#state = state;
  }

  #later(words) {
    Object.assign(this.#owed, words);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.element.textContent = `${this.#owed.remark} ${this.#owed.state}`.replaceAll("*", "").trim();
      this.#owed = { remark: "", state: "" };
    }, STILL_MS);
  }
}
