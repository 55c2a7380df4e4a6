/** Starts the stage in an exported page, where pictures that were made beforehand stand in for Python. */

import { loadPlotly } from "#web/space/plotly.js";
import { Stage } from "#web/stage.js";

async function unpacked(id) {
  const packed = await fetch(`data:application/gzip;base64,${document.getElementById(id).textContent}`);
  return new Response(packed.body.pipeThrough(new DecompressionStream("gzip")));
}

async function start() {
  const { frames, scene, view, dark } = await (await unpacked("run")).json();
  const at = (step) => frames[Math.min(step ?? Infinity, frames.length - 1)];
  const ask = async ({ event, ahead, view }) => (event ? {} : { pictures: (ahead ?? [view.step]).map(at) });
  const plotly = async () => loadPlotly(URL.createObjectURL(await (await unpacked("plotly")).blob()));
  const stage = new Stage({ ask, isLive: () => true, loadPlotly: plotly });
  stage.embedded = true;
  document.body.append(stage.root);
  stage.store.edit(scene, {}, view);
  stage.setContext({ page: "offline" });
  stage.setTheme(dark);
}

start();
