/** The drawer that opens over the side of the stage. It holds one folder at a time, such as the list of keys. */

import { iconButton } from "#web/controls/icons.js";
import { h } from "#web/dom.js";

export class Drawer {
  name = "";
  #folders;
  #onChange;
  #opener = null;
  #fresh = false;

  /** Each folder has a `title` and `contents()`, and perhaps `open()`. */
  constructor(folders, onChange) {
    this.#folders = folders;
    this.#onChange = onChange;
  }

  get folder() {
    return this.#folders[this.name];
  }

  has(name) {
    return name in this.#folders;
  }

  /** Unless `opening`, the folder has been opened already by its own doing. */
  open(name, opening = true) {
    if (!this.name) this.#opener = document.activeElement;
    this.name = name;
    this.#fresh = true;
    if (opening) this.#folders[name].open?.();
    this.#onChange();
  }

  close() {
    this.name = "";
    this.#opener?.focus({ preventScroll: true });
    this.#onChange();
  }

  toggle(name) {
    if (this.name === name) this.close();
    else this.open(name);
  }

  describe() {
    const { folder } = this;
    if (!folder) return null;
    if (this.#fresh)
      queueMicrotask(() =>
        /** @type {HTMLElement} */ (document.querySelector(".hs-drawer"))?.focus({ preventScroll: true }),
      );
    this.#fresh = false;
    return h(
      "div",
      { key: this.name, class: "hs-drawer", role: "dialog", "aria-label": folder.title, tabindex: -1 },
      h(
        "header",
        { role: "none" },
        h("h2", {}, folder.title),
        iconButton("close", "Close", () => this.close()),
      ),
      folder.contents(),
    );
  }
}
