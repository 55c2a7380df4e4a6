/** Requests that are too large or too slow for the live socket: imports, exports and the link to share. */

import { blocks } from "#web/controls/blocks.js";
import { element, h } from "#web/dom.js";

const UNANSWERED = "The server is not answering, or the file can no longer be read.";
const RETRY_MS = 1500;

/** Resolves to the server's response, or fails with a message for the user. */
export async function fileRequest(stage, name, extra = {}, file = "", signal = undefined) {
  const body = new Blob([JSON.stringify(stage.scheduler.question(extra)), "\n", file]);
  const response = await stage.host.requestFile(name, body, signal).catch(() => null);
  if (response?.ok) return response;
  if (response?.status === 422) throw new Error(await response.text());
  if (response?.status === 413) throw new Error("A proxy in front of hsviz refuses a file this large.");
  throw new Error(UNANSWERED);
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Save a file that Python makes. */
export async function download(stage, kind, name) {
  save(await (await fileRequest(stage, kind)).blob(), name);
}

/** A folder of the drawer whose controls Python declares. Their values go back to it as `options`. */
export class Form {
  options = {};
  problem = "";
  #stage;
  #blocks = [];
  #asking = null;
  #retry = 0;

  constructor(stage) {
    this.#stage = stage;
  }

  get #isOpen() {
    return this.#stage.drawer.folder === this;
  }

  /** Called while the server does not answer. A folder asks its question once more. */
  again() {}

  get glossary() {
    return { marked: (text) => text };
  }

  owes() {
    return Boolean(this.#asking);
  }

  /** Resolves to Python's answer, or to nothing if there was none or a newer question has replaced this one. */
  async ask(name, extra, file) {
    this.#asking?.abort();
    clearTimeout(this.#retry);
    const asking = (this.#asking = new AbortController());
    this.#stage.refresh();
    const answer = await fileRequest(
      this.#stage,
      name,
      { options: this.options, ...extra },
      file,
      asking.signal,
    )
      .then((response) => response.json())
      .catch(({ message }) => ({ problem: message }));
    if (asking !== this.#asking) return null;
    this.#asking = null;
    if (answer.problem === UNANSWERED) this.#retry = setTimeout(() => this.#isOpen && this.again(), RETRY_MS);
    else this.#blocks = answer.blocks ?? this.#blocks.filter((block) => block.name === "sample");
    this.fail(answer.problem ?? "");
    return answer;
  }

  /** Show these blocks, whatever answer is on its way. */
  offer(offered) {
    this.#asking?.abort();
    this.#asking = null;
    this.#blocks = offered;
    this.problem = "";
  }

  /** Take away the blocks of these kinds until the next answer. */
  withdraw(kinds) {
    this.#blocks = this.#blocks.filter((block) => !kinds.includes(block.kind));
  }

  /** Whether a control of this name is on show, and can have this value. */
  offers(name, value) {
    const all = this.#blocks.flatMap((block) => block.blocks ?? block);
    return all.some((block) => block.name === name && (!block.options || value in block.options));
  }

  fail(problem) {
    this.problem = problem;
    this.#stage.refresh();
  }

  describe() {
    const alarm = { key: "problem", class: "hs-text", "data-tone": "alarm", role: "alert" };
    return h(
      "div",
      { key: "form", class: "hs-form", "aria-busy": this.owes() },
      this.problem && h("p", alarm, this.problem),
      blocks(this.#blocks, this),
    );
  }
}
