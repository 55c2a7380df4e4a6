/** Marks the first use of each known term in a picture. Pointing at it, or focusing it, explains it. */

import { h } from "#web/dom.js";

export class Glossary {
  /** The explanation that is being shown. */
  shown = "";
  #meanings;
  #pattern;
  #used = new Set();
  #onChange;

  constructor(meanings, onChange) {
    const terms = Object.keys(meanings).sort((a, b) => b.length - a.length);
    this.#meanings = new Map(terms.map((term) => [term.toLowerCase(), `${term}: ${meanings[term]}`]));
    this.#pattern = new RegExp(`\\b((?:${terms.join("|")})s?)\\b`, "i");
    this.#onChange = onChange;
  }

  /** Forget which terms have been marked, before describing a picture. */
  begin() {
    this.#used.clear();
  }

  show(meaning) {
    if (meaning === this.shown) return;
    this.shown = meaning;
    this.#onChange();
  }

  /** Describe a text. */
  marked(text) {
    return text.split(this.#pattern).map((part, i) => {
      const word = part.toLowerCase();
      const meaning = i % 2 && (this.#meanings.get(word) ?? this.#meanings.get(word.slice(0, -1)));
      if (!meaning || this.#used.has(meaning)) return part;
      this.#used.add(meaning);
      const [show, hide] = [() => this.show(meaning), () => this.show("")];
      const events = { onmouseenter: show, onfocus: show, onmouseleave: hide, onblur: hide };
      return h("dfn", { class: "hs-term", tabindex: 0, "aria-description": meaning, ...events }, part);
    });
  }
}
