/** The blocks that lead through the lessons. */

import { PANELS } from "#web/controls/panels.js";
import { h } from "#web/dom.js";
import { chart } from "#web/plane/chart.js";
import { isDone } from "#web/state/progress.js";

function stopButton({ address, title, exercise, done: answered }, stage, props, ...children) {
  const done = answered === null && isDone(address);
  const label = `${exercise ? "Exercise: " : ""}${title}${done ? ", done" : answered ? ", answered" : ""}`;
  return h(
    "button",
    { key: address, "aria-label": label, onclick: () => stage.send("lesson", address), ...props },
    h("span", {
      class: "hs-stop",
      "data-exercise": exercise,
      "data-done": done,
      "data-answered": Boolean(answered),
    }),
    children,
  );
}

/** Each takes a block and the stage, and describes its elements. */
export const COURSE = {
  trail({ title, stops, current }, stage) {
    const dot = (stop) =>
      stopButton(stop, stage, {
        title: stop.title,
        "aria-current": stop.address === current ? "step" : undefined,
      });
    return h("nav", { class: "hs-trail", "aria-label": "Steps" }, h("strong", {}, title), stops.map(dot));
  },

  syllabus({ title, length, summary, cover, stops }, stage) {
    const next = stops.find(({ address }) => !isDone(address));
    const count = stops.filter(({ address }) => isDone(address)).length;
    const onclick = () => stage.send("lesson", (next ?? stops[0]).address);
    const words = !count
      ? "Start"
      : next
        ? `Continue · ${count} of ${stops.length} done`
        : "All done · go again";
    return h(
      "section",
      { key: stops[0].address, class: "hs-syllabus" },
      chart(cover, stage),
      h("h2", {}, title),
      h("p", { class: "hs-length" }, length),
      PANELS.prose(summary, stage),
      h("button", { class: "hs-button", "data-primary": Boolean(next), onclick }, words),
      h(
        "nav",
        { "aria-label": title },
        stops.map((stop) => stopButton(stop, stage, {}, stop.title)),
      ),
    );
  },
};
