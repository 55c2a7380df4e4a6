/** Injected into a page by the benchmarks: it timestamps inputs, questions, answers and frames. */

const probe = { inputs: [], frames: [], drawings: [], paints: [], scripts: [] };
window.probe = probe;

/** Calls back just after the frame that is being prepared has been rendered. */
probe.afterFrame = (callback) => {
  const channel = new MessageChannel();
  channel.port1.onmessage = () => callback(performance.now());
  channel.port2.postMessage(null);
};

for (const type of ["pointerdown", "pointerrawupdate"]) {
  const record = (event) => event.buttons && probe.inputs.push(event.timeStamp);
  addEventListener(type, record, { capture: true });
}

addEventListener("keydown", (event) => (probe.key = event.timeStamp), { capture: true });
addEventListener("change", (event) => (probe.chosen = event.timeStamp), { capture: true });

// Each painting of a canvas begins by setting its transform.
const { setTransform } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.setTransform = function (...matrix) {
  if (this.canvas.dataset.testid === "hsviz-plane") probe.paints.push(performance.now());
  return setTransform.apply(this, matrix);
};

/** For each input, the time until the plane was next painted, with or without a refit. */
probe.lags = () => probe.inputs.map((time) => probe.paints.find((at) => at > time) - time);

// A picture shows every input that came before its question was sent, and none that came after.
let answered = 0;
function asked(channel, question, answerOf) {
  if (question.includes('"only":')) return;
  const { inputs } = probe;
  const seen = inputs.length;
  const onAnswer = ({ data }) => {
    if (inputs === probe.inputs && !answerOf(data)?.endsWith('"unready":true}]}')) answered = seen;
  };
  channel.addEventListener("message", onAnswer, { once: true });
}
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (message) {
  if (this.url.endsWith("/live")) asked(this, message, (data) => data);
  return send.call(this, message);
};
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message) {
  if (message.name === "answer") asked(this, message.given[0], (data) => data.result);
  return postMessage.call(this, message);
};

// In a notebook's frame, the stage writes each question and reads each answer itself.
if (window !== top) {
  const { parse, stringify } = JSON;
  let seen = [];
  JSON.stringify = (value, ...rest) => {
    if (value?.view && value.points && !value.only) seen = [probe.inputs, probe.inputs.length];
    return stringify(value, ...rest);
  };
  JSON.parse = (text) => {
    const value = parse(text);
    if (value?.pictures && seen[0] === probe.inputs) answered = seen[1];
    return value;
  };
}

new PerformanceObserver((list) => {
  for (const { duration } of list.getEntriesByName("hsviz 3D")) probe.scripts.push(duration);
}).observe({ type: "measure" });

probe.firsts = {};
new MutationObserver((changes) => {
  for (const { attributeName } of changes) probe.afterFrame((time) => (probe.firsts[attributeName] ??= time));
}).observe(document, { subtree: true, attributeFilter: ["data-region", "data-live", "data-drawings"] });

new MutationObserver((changes) => {
  for (const { attributeName, target } of changes) {
    const [shows, step, { frames }] = [answered, Number(target.dataset.step), probe];
    if (attributeName === "data-revision") probe.afterFrame((time) => frames.push({ time, shows, step }));
    else requestAnimationFrame(() => probe.afterFrame((time) => probe.drawings.push(time)));
  }
}).observe(document, { subtree: true, attributeFilter: ["data-revision", "data-drawings"] });

probe.reset = () => {
  answered = 0;
  Object.assign(probe, { inputs: [], frames: [], drawings: [], paints: [], scripts: [] });
};

/** For each input, the time until the first frame whose picture takes it into account. */
probe.latencies = () =>
  probe.inputs
    .map((time, i) => probe.frames.find(({ shows }) => shows > i)?.time - time)
    .filter(Number.isFinite);

/** The time from the next click until both of the baseline's charts have drawn `count` points. */
probe.charts = (count) =>
  new Promise((resolve) => {
    const check = () => {
      const charts = [...document.querySelectorAll(".js-plotly-plot")];
      const done = charts.length === 2 && charts.every((chart) => chart._fullData?.[0].x.length === count);
      if (done) probe.afterFrame((time) => resolve(time - probe.inputs.at(-1)));
      else requestAnimationFrame(check);
    };
    check();
  });

/** The time of the first frame that has a matching element. */
probe.appears = (selector) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      // The stage sets its attributes inside the frame that shows them.
      if (selector.includes("region")) probe.afterFrame(resolve);
      else requestAnimationFrame(() => probe.afterFrame(resolve));
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["data-region"] });
  });

/** Give svmjs's demo these points and a kernel, and timestamp the frames that show its refits. */
probe.svmjs = (data, labels, kernelid) => {
  const { draw } = Object.assign(window, { data, labels, kernelid, N: data.length });
  const start = data.length;
  window.retrainSVM();
  window.draw = () => {
    const shows = window.N - start;
    draw();
    requestAnimationFrame(() => probe.afterFrame((time) => probe.frames.push({ time, shows })));
  };
};
