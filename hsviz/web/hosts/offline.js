/** Starts the stage in an exported page, where pictures that were made beforehand stand in for Python. */

import { base64Bytes, inflated } from "#web/net/packed.js";
import { loadPlotly } from "#web/space/plotly.js";
import { Stage } from "#web/stage.js";

const unpacked = (id) => inflated(base64Bytes(document.getElementById(id).textContent), "gzip");

async function start() {
  const { frames, scene, view, dark } = await unpacked("run").json();
  const at = (step) => frames[Math.min(step ?? Infinity, frames.length - 1)];
  for (const frame of frames) frame.prepared = true;
  const ask = async ({ event, ahead, view }) => (event ? {} : { pictures: (ahead ?? [view.step]).map(at) });
  const plotly = async () => loadPlotly(URL.createObjectURL(await unpacked("plotly").blob()));
  const stage = new Stage({ ask, loadPlotly: plotly });
  stage.embedded = "embedded";
  document.body.append(stage.root);
  stage.store.edit(scene, {}, view);
  stage.setContext({ page: "offline" });
  stage.setTheme(dark);
}

start();
