/**
 * The widget's side of the notebook. The stage runs in a frame of its own, so that the editor keeps its keys
 * and its styles. The stage's code and Plotly come from the kernel, once for each page.
 */

const WIDE = 920; // pixels: the stage has its views side by side from about this width
const SMALLEST = 0.68; // how far it shrinks to keep them so
const PAGE = `<!doctype html><html lang="en" style="font-family: system-ui, sans-serif">
<meta charset="utf-8"><title>hsviz</title><body>hsviz is waiting for the kernel…</body></html>`;

const STOPPED = "The kernel has stopped. Run the cell again.";

const LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

const assets = (globalThis.hsvizAssets ??= {});

/** The colour of the type around it tells the notebook's theme. */
function isDark(el) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = getComputedStyle(el).color;
  pen.fillRect(0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data[1] > 127;
}

/**
 * JupyterLab changes the tab's icon twice for every message, which doubles the time of a drag. It finds the
 * icons by a class, so they do without that while the pointer is on the stage. Returns the way to give it back.
 */
function stillIcon() {
  const icons = document.querySelectorAll("link.favicon");
  for (const icon of icons) icon.classList.remove("favicon");
  return () => icons.forEach((icon) => icon.classList.add("favicon"));
}

function render({ model, el }) {
  const frame = Object.assign(document.createElement("iframe"), { title: "hsviz", allow: "fullscreen" });
  const waiting = new Map();
  let stage = null;

  const ask = (message) =>
    new Promise((resolve) => {
      const id = Math.random().toString(36).slice(2);
      waiting.set(id, resolve);
      try {
        model.send({ id, ...message });
      } catch {
        if (message.question) onAnswer({ id, text: JSON.stringify({ problem: STOPPED }) });
      }
    });
  const onAnswer = ({ id, text }) => {
    waiting.get(id)?.(text);
    waiting.delete(id);
  };
  const asset = async (name) => (assets[`${name} ${model.get("_version")}`] ??= await ask({ asset: name }));
  const onState = () => stage?.open(model.get("state"));
  const resize = () => {
    const zoom = el.clientWidth < SMALLEST * WIDE ? 1 : Math.min(1, el.clientWidth / WIDE);
    el.style.cssText = `display: block; height: ${model.get("pixels")}px; overflow: hidden`;
    frame.style.cssText = `width: ${100 / zoom}%; height: ${100 / zoom}%; max-width: none; border: 0;
      display: block; transform: scale(${zoom}); transform-origin: 0 0`;
  };

  // A notebook may move a cell's output, and the frame then loads again.
  frame.onload = async () => {
    const inside = frame.contentWindow;
    const text = await asset("stage");
    if (inside !== frame.contentWindow) return;
    inside.document.head.append(Object.assign(inside.document.createElement("script"), { text }));
    stage = (await inside.hsviz.host).start({
      ask: (question) => ask({ question, local: LOCAL }),
      plotly: () => asset("plotly"),
      isDark: () => isDark(el),
      keep: (state) => {
        model.set("state", state);
        model.save_changes();
      },
    });
    onState();
  };
  frame.onpointerenter = () => (frame.onpointerleave = stillIcon());
  frame.srcdoc = PAGE;
  resize();
  el.append(frame);

  const observer = new ResizeObserver(resize);
  const listeners = Object.entries({
    "msg:custom": onAnswer,
    "change:state": onState,
    "change:pixels": resize,
  });
  observer.observe(el);
  for (const [name, listener] of listeners) model.on(name, listener);
  return () => {
    observer.disconnect();
    for (const [name, listener] of listeners) model.off(name, listener);
    frame.onpointerleave?.();
    stage?.destroy();
    frame.remove();
  };
}

export default { render };
