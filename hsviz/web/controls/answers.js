/** The blocks in which a student answers. */

import { limits } from "#web/config.js";
import { PANELS } from "#web/controls/panels.js";
import { h } from "#web/dom.js";

/** Each takes a block and the stage, and describes its elements. */
export const ANSWERS = {
  entry({ name, label, value, number }, stage) {
    const onchange = ({ target: { value: typed } }) => {
      if (!number) stage.send(name, typed);
      else if (typed.trim()) stage.send("typed", [name, typed]);
      else stage.send(name, null);
    };
    const ref = (input) => {
      if (input !== document.activeElement && !stage.owes(name)) input.value = value;
    };
    const props = {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      onchange,
      ref,
    };
    const key = `${name} ${stage.store.scene?.settings.lesson}`;
    return h(
      "label",
      { key, class: "hs-field hs-entry" },
      h("span", { class: "hs-caption" }, label),
      h("input", props),
    );
  },

  options({ name, label, value, answers }, stage) {
    const words = { glossary: { marked: (text) => text }, images: stage.images };
    const option = (answer, place) =>
      h(
        "button",
        { "aria-pressed": String(place) === value, onclick: () => stage.send(name, String(place)) },
        PANELS.prose(answer, words),
      );
    return h(
      "div",
      { key: name, class: "hs-options", role: "group", "aria-label": label },
      answers.map(option),
    );
  },

  upload({ name, label }, stage) {
    const onchange = async ({ target }) => {
      const [file] = target.files;
      if (file) stage.send(name, await file.slice(0, limits.handIn + 1).text());
      target.value = "";
    };
    const input = h("input", { type: "file", class: "hs-unseen", "aria-label": label, onchange });
    return h("label", { key: name, class: "hs-button hs-upload" }, input, label);
  },
};
