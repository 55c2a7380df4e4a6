/** Stands in for a canvas's 2D context, and writes what the painters draw as SVG. */

const NAMESPACE = "http://www.w3.org/2000/svg";
const ANCHORS = { left: "start", center: "middle", right: "end" };
const DROPS = { top: "0.8em", middle: "0.3em", bottom: "-0.25em" }; // few programs know dominant-baseline
const short = (value) => Math.round(100 * value) / 100;

export class SvgContext {
  globalAlpha = 1;
  lineWidth = 1;
  strokeStyle = "";
  fillStyle = "";
  font = "";
  textAlign = "left";
  textBaseline = "middle";
  #root;
  #path = "";
  #dashes = [];

  constructor({ width, height }) {
    this.canvas = { width, height };
    const style = { "stroke-linejoin": "round", "stroke-linecap": "round", "fill-rule": "evenodd" };
    this.#root = made("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...style });
  }

  toBlob() {
    return new Blob([new XMLSerializer().serializeToString(this.#root)], { type: "image/svg+xml" });
  }

  #add(tag, attributes, text = "") {
    const opacity = this.globalAlpha < 1 && { opacity: short(this.globalAlpha) };
    this.#root.appendChild(made(tag, { ...attributes, ...opacity })).textContent = text;
  }

  get #pen() {
    return { fill: "none", stroke: this.strokeStyle, "stroke-width": short(this.lineWidth) };
  }

  beginPath() {
    this.#path = "";
  }

  moveTo(x, y) {
    this.#path += `M${short(x)} ${short(y)}`;
  }

  lineTo(x, y) {
    this.#path += `L${short(x)} ${short(y)}`;
  }

  /** The painters draw only whole circles. */
  arc(x, y, radius) {
    const r = short(radius);
    this.#path += `M${short(x + r)} ${short(y)}a${r} ${r} 0 1 0 ${-2 * r} 0a${r} ${r} 0 1 0 ${2 * r} 0`;
  }

  setLineDash(dashes) {
    this.#dashes = dashes;
  }

  fill() {
    if (this.#path) this.#add("path", { d: this.#path, fill: this.fillStyle });
  }

  stroke() {
    const dashes = this.#dashes.length > 0 && { "stroke-dasharray": this.#dashes.join(" ") };
    if (this.#path) this.#add("path", { d: this.#path, ...this.#pen, ...dashes });
  }

  fillRect(x, y, width, height) {
    this.#add("rect", { x, y, width, height, fill: this.fillStyle });
  }

  drawImage(image, x, y, width, height) {
    this.#add("image", { x, y, width, height, preserveAspectRatio: "none", href: image.toDataURL() });
  }

  #text(text, x, y, paint) {
    const [, weight, size, family] = this.font.match(/(\S+) (\S+) (.*)/);
    const font = { "font-weight": weight, "font-size": size, "font-family": family };
    const place = {
      x: short(x),
      y: short(y),
      dy: DROPS[this.textBaseline],
      "text-anchor": ANCHORS[this.textAlign],
    };
    this.#add("text", { ...place, ...font, ...paint }, text.replace(/\p{Cc}/gu, " "));
  }

  measureText(text) {
    return Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: this.font }).measureText(text);
  }

  strokeText(text, x, y) {
    this.#text(text, x, y, this.#pen);
  }

  fillText(text, x, y) {
    this.#text(text, x, y, { fill: this.fillStyle });
  }
}

function made(tag, attributes) {
  const node = document.createElementNS(NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}
