/** The stage of an app that has its window to itself: the whole app, or one embedded figure. */

import { Importing } from "#web/controls/importing.js";
import { Sharing } from "#web/controls/sharing.js";
import { element } from "#web/dom.js";
import { Stage } from "#web/stage.js";
import { Address, linkIn } from "#web/state/address.js";

const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";

export const isFigure = asked("embed") === "figure";

export class Tab {
  #sharing = null;
  #arrival = undefined; // the step at which the next page opens, if a scene file gives one

  /**
   * `go(page)` has the host change its page, and then call `show`. `share` is what Share tells Python.
   * @param {import("#web/hosts/host.js").Host} host
   */
  constructor(host, go, share = {}) {
    // The figures in a page of notes would share one storage, and each should open as it was prepared.
    this.stage = new Stage(
      isFigure
        ? host
        : {
            ...host,
            storage: () => sessionStorage,
            go: (page, step) => {
              this.#arrival = step;
              go(page);
            },
            folders: (stage) => ({
              import: new Importing(stage),
              share: (this.#sharing = new Sharing(stage, share)),
            }),
          },
    );
    const { stage } = this;
    if (isFigure) addEventListener("hashchange", () => stage.scheduler.open(linkIn(location.hash)));
    else {
      stage.address = new Address(stage.store, stage.scheduler, () => {
        stage.refresh();
        this.#sharing.catchUp();
      });
      const onclick = () => stage.plane.surface.canvas.focus();
      document.body.prepend(element("button", { class: "hs-skip", onclick }, "Skip to the plane"));
    }
  }

  show(page) {
    const { stage } = this;
    const before = stage.scheduler.context.page;
    stage.embedded = { true: "embedded", figure: "figure" }[asked("embed")];
    stage.setContext({ page, without: asked("hide"), figure: isFigure ? asked("show") : null });
    if (isFigure) stage.scheduler.open(linkIn(location.hash));
    else if (page === before) stage.address.rewrite();
    else {
      stage.player.pause();
      if (stage.drawer.name) stage.drawer.close();
      stage.address.arrive(page, this.#arrival);
      this.#arrival = undefined;
    }
  }

  /** Take the theme from the system, now and whenever it changes. */
  followSystemTheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.onchange = () => this.stage.setTheme(dark.matches);
    this.stage.setTheme(dark.matches);
  }
}
