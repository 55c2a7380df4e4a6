/** Describing elements, and bringing the page into line with a description. Text is only ever text. */

const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
const described = new WeakMap();

/**
 * The raw event, where it exists, comes at once and not with the next frame, which may then show the answer.
 * In a frame, Chromium can give it the coordinates of the page outside.
 */
export const POINTER_MOVE =
  "onpointerrawupdate" in window && window === window.top ? "pointerrawupdate" : "pointermove";

/**
 * Describe an element. Among the props, `key` gives it an identity, `ref` is called with it after each
 * render, and `value` is skipped when undefined, which leaves a control to the person using it.
 */
export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children: flatten(children) };
}

function flatten(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

/** Make the children of `parent` match, keeping the elements that stay, and so focus and drags. */
export function render(parent, ...children) {
  const wanted = flatten(children);
  const identity = (node) => (node.tag ? `${node.tag} ${node.props.key ?? ""}` : "");
  const spare = [...parent.childNodes];
  const elements = wanted.map((node) => {
    const found = spare.findIndex((element) => identity(described.get(element) ?? {}) === identity(node));
    return found < 0 ? create(node, parent) : spare.splice(found, 1)[0];
  });
  spare.forEach((element) => element.remove());
  elements.forEach((element, i) => {
    if (parent.childNodes[i] !== element) parent.insertBefore(element, parent.childNodes[i] ?? null);
    update(element, wanted[i]);
  });
}

/** A new element, for the parts of the stage that are built once. */
export function element(tag, props, ...children) {
  const made = document.createElement(tag);
  update(made, h(tag, props));
  made.append(...children);
  return made;
}

function create(node, parent) {
  if (!node.tag) return document.createTextNode("");
  return document.createElementNS(NAMESPACES[node.tag] ?? parent.namespaceURI, node.tag);
}

function update(element, node) {
  if (!node.tag) {
    if (element.data !== String(node)) element.data = node;
    return;
  }
  const before = described.get(element)?.props ?? {};
  const { ref, value } = node.props;
  described.set(element, node);
  for (const name of Object.keys({ ...before, ...node.props })) {
    const now = node.props[name];
    if (now === before[name] || name === "key" || name === "ref" || name === "value") continue;
    if (name.startsWith("on")) element[name] = now;
    else if (now === undefined || (now === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, now);
  }
  if (ref) ref(element);
  else render(element, node.children);
  if (value !== undefined && element.value !== String(value)) element.value = value;
}
