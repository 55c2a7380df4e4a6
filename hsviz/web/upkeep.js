/** What is put right after each rendering: the focus, the size of type, and the scroll. */

const [SMALLEST, LARGEST] = [0.72, 1.16]; // of the usual size of type

const HEIR = "button:enabled:not(.hs-options *)"; // an answer with a ring round it would seem chosen

/** Call `render`. If that removes the control that has the focus, a neighbour gets it. */
export function keepingFocus(root, render) {
  const focused = document.activeElement;
  const parents = [];
  for (let each = root.contains(focused) && focused; each && each !== root; each = each.parentElement)
    parents.push(each.parentElement);
  render();
  if (!parents.length || document.activeElement !== document.body) return;
  const near = parents.find((parent) => parent.isConnected && parent.querySelector(HEIR));
  const heir = focused.isConnected
    ? focused
    : (near?.querySelector("[data-primary]") ?? near?.querySelector(HEIR));
  heir?.focus({ preventScroll: true });
}

/** A column that is too long for the screen gets smaller type, since a clicker cannot scroll. */
export function fitColumns(root, afresh) {
  for (const column of root.querySelectorAll(".hs-side, .hs-panel, .hs-strip")) {
    const roomy = column.querySelector(".hs-working") && !column.querySelector(".hs-chart, .hs-long");
    if (afresh) column.style.setProperty("--hs-fit", roomy && innerWidth >= 900 ? LARGEST : 1);
    if (column.querySelector("details[open]")) continue;
    const parts = [...column.querySelectorAll(".hs-table, .hs-formula")];
    const cut = () =>
      column.scrollHeight > column.clientHeight + 1 ||
      parts.some((part) => part.scrollWidth > part.clientWidth + 2);
    let size = Number(column.style.getPropertyValue("--hs-fit") || 1);
    while (size > SMALLEST + 0.01 && cut()) column.style.setProperty("--hs-fit", (size -= 0.04).toFixed(2));
  }
}

/** On a phone, the stage is longer than the screen. */
export function scrollToTop(root) {
  const header = root.dataset.filling ? 0 : 48; // pixels
  if (root.getBoundingClientRect().top < header || root.scrollTop) {
    root.scrollIntoView({ block: "start" });
    root.scrollTop = 0;
  }
}
