/** A lesson's images. Each is fetched once, since a picture is sent again at every move of the hand. */

import { fileRequest } from "#web/net/files.js";

export class Images {
  #stage;
  #addresses = new Map();

  constructor(stage) {
    this.#stage = stage;
  }

  /** The data address of an image, or undefined until it has come. */
  addressOf(name) {
    if (!this.#addresses.has(name) && this.#stage.host.requestFile) this.#fetch(name);
    return this.#addresses.get(name);
  }

  async #fetch(name) {
    this.#addresses.set(name, undefined);
    try {
      const response = await fileRequest(this.#stage, "image", { points: [], options: { name } });
      this.#addresses.set(name, await response.text());
      this.#stage.refresh();
    } catch ({ message }) {
      this.#stage.complain(message);
    }
  }
}
