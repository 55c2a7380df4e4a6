/** The Import folder. A file can be chosen, dropped on the stage or pasted, and Python reads it. */

import { limits } from "#web/config.js";
import { concerns } from "#web/controls/keys.js";
import { h } from "#web/dom.js";
import { Form } from "#web/net/files.js";

// A new value of one of these choices makes the ones listed after it stale.
const DEPENDENTS = {
  sheet: ["x", "y", "label", "positive", "negative", "each_column"],
  label: ["positive", "negative"],
  x: ["each_column"],
  y: ["each_column"],
};

export class Importing extends Form {
  title = "Import";
  #stage;
  #file = null;
  #gesture = {};
  #last = null; // the options that the file was last read with, and the points that it gave

  constructor(stage) {
    super(stage);
    this.#stage = stage;
    const welcome = () => stage.plane.editable && stage.store.workspace !== "lessons";
    stage.root.addEventListener("dragover", (event) => event.preventDefault());
    stage.root.addEventListener("drop", (event) => {
      event.preventDefault();
      if (welcome() || stage.drawer.name === "import") this.#take(event.dataTransfer.files[0]);
    });
    const onPaste = (event) => {
      const { clipboardData, target } = event;
      const text = clipboardData.getData("text");
      const invited =
        target.matches(".hs-paste") || (welcome() && !target.closest("input") && /\n./.test(text));
      if (!concerns(stage, event) || !invited) return;
      event.preventDefault();
      this.#take(text ? new File([text], "Pasted text") : clipboardData.files[0]);
    };
    addEventListener("paste", onPaste, { signal: stage.signal });
  }

  open() {
    if (!this.#file && !this.options.sample) this.#read();
  }

  send(name, value) {
    if (name === "sample") this.#start(null, {});
    for (const stale of DEPENDENTS[name] ?? []) delete this.options[stale];
    this.options[name] = value;
    this.#read();
  }

  /** One file is one step of the history, however often its columns are changed. */
  #start(file, options) {
    this.#file = file;
    this.#gesture = {};
    this.#last = null;
    this.options = options;
  }

  #take(file) {
    if (!file) return;
    const most = limits.file;
    const fits = file.size <= most;
    if (fits) this.#start(file, { file: true });
    if (this.#stage.drawer.name !== "import") this.#stage.drawer.open("import", false);
    if (fits) this.#read();
    else this.fail(`The file is larger than the limit of ${most / 1e6} MB.`);
  }

  again() {
    this.#read();
  }

  /** Points that were edited since the file was read go with the question, so that the edits are kept. */
  async #read() {
    const { store, host, scheduler } = this.#stage;
    const { workspace, scene } = store;
    const edited = this.#last && scene.points !== this.#last.unedited;
    const options = { ...this.options, before: edited ? this.#last.options : undefined };
    const extra = { options, points: edited ? scene.points : [] };
    const { change, page } = (await this.ask("import", extra, this.#file ?? "")) ?? {};
    if (!change || workspace !== store.workspace) return;
    if (this.#last && store.scene.points !== scene.points) return this.#read();
    store.open(change, this.#gesture);
    this.#last = { options: { ...this.options }, unedited: !edited && change.points };
    if (page && page !== scheduler.context.page) host.go(page, change.step);
  }

  contents() {
    const onchange = ({ target }) => {
      this.#take(target.files[0]);
      target.value = "";
    };
    return [
      !this.#file &&
        !this.options.sample &&
        h(
          "p",
          { class: "hs-quiet" },
          "A table of x, y and a class, as CSV, text, a workbook, ARFF, libsvm or .mat. Or a scene file.",
        ),
      h(
        "label",
        { class: "hs-drop" },
        h("input", { type: "file", class: "hs-unseen", "aria-label": "Choose a file", onchange }),
        this.#file?.name ?? "Choose a file, or drop one here",
      ),
      h("textarea", {
        class: "hs-paste",
        rows: 1,
        placeholder: "Or paste cells here",
        "aria-label": "Paste cells",
        value: "",
      }),
      this.describe(),
    ];
  }
}
