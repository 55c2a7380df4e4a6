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
  #last = null; // the reading of this file that the scene came from
  #followed = null;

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
    this.#follow();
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

  /** The points go with the question, so that what was done to them since the last reading is kept. */
  async #read() {
    const { store, host, scheduler } = this.#stage;
    const { workspace, scene } = store;
    const [file, last, chosen] = [this.#file, this.#last, { ...this.options }];
    const options = { ...chosen, before: last?.options, edits: last?.edits };
    const answer = await this.ask("import", { options, points: last ? scene.points : [] }, file ?? "");
    const { change, page, edits, blocks } = answer ?? {};
    if (!change || workspace !== store.workspace) return;
    if (last && store.scene.points !== scene.points) return this.#read();
    this.#last = this.#followed = { file, options: chosen, edits, blocks };
    store.open(change, this.#gesture, this.#last);
    if (page && page !== scheduler.context.page) host.go(page, change.step);
  }

  /** The choices shown are those of the scene, through Undo too. A table's names go when its points do. */
  #follow() {
    const { origin, scene } = this.#stage.store;
    const reading = (origin?.edits && !scene.settings.names ? null : origin) ?? null;
    if (reading === this.#followed) return;
    this.#followed = reading;
    this.#start(reading?.file ?? null, { ...reading?.options });
    this.#last = reading;
    this.offer(reading?.blocks ?? []);
    if (!reading) this.#read();
  }

  contents() {
    this.#follow();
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
