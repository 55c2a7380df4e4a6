/** Starts the stage in a widget's frame. See hosts/notebook/widget.js for the other side. */

import { base64Bytes, inflated } from "#web/net/packed.js";
import { loadPlotly } from "#web/space/plotly.js";
import { Stage } from "#web/stage.js";

/** The same state gives the same text, in whatever order Python and the stage list its parts. */
const textOf = ({ page, points, settings, frame, step, camera }) =>
  JSON.stringify([
    page,
    points,
    Object.entries(JSON.parse(JSON.stringify(settings))).sort(),
    frame,
    step,
    camera,
  ]);

export function start(widget) {
  const stage = new Stage({
    ask: async (question) => JSON.parse(await widget.ask(JSON.stringify(question))),
    loadPlotly: async () =>
      loadPlotly(URL.createObjectURL(await inflated(base64Bytes(await widget.plotly()), "gzip").blob())),
    go: (page) => {
      stage.setContext({ page });
      stage.send("arrive", null);
    },
  });
  const { store, scheduler } = stage;
  const now = () => ({ page: scheduler.context.page, ...store.scene, ...store.view });
  const followTheme = () => {
    document.documentElement.style.colorScheme = widget.isDark() ? "dark" : "light";
    if (widget.isDark() !== scheduler.context.dark || !stage.colours.ink) stage.setTheme(widget.isDark());
  };
  let shared = "";
  let edition = 0; // of the last state that came from Python
  const isNews = (state) => {
    const before = shared;
    shared = textOf(state);
    return shared !== before;
  };

  stage.embedded = "notebook";
  // The widget's state stands in for the address. It is brought up to date whenever the stage is at rest.
  stage.address = {
    task() {
      if (isNews(now())) widget.keep(JSON.parse(JSON.stringify({ ...now(), edition })));
      return null;
    },
  };
  document.body.replaceChildren(stage.root);
  stage.root.addEventListener("pointerenter", followTheme);
  followTheme();
  return {
    open(state) {
      edition = state.edition;
      if (!isNews(state)) return;
      const { page, points, settings, frame, step, camera } = structuredClone(state);
      stage.player.pause();
      stage.setContext({ page });
      store.open({ points, settings, frame, step, camera });
    },
    destroy: () => stage.destroy(),
  };
}
