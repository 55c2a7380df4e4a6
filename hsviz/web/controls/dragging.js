/** Following a pointer that has pressed a slider or a handle. */

import { POINTER_MOVE } from "#web/dom.js";

const SLOP = 8; // pixels that a finger must go sideways before it is taken not to be scrolling

export const goesSideways = (down, { clientX, clientY }) =>
  Math.abs(clientX - down.clientX) >= Math.max(SLOP, Math.abs(clientY - down.clientY));

/**
 * Call `move(event, gesture)` for each move of this pointer, and then `end()`. On a `slider` the press counts
 * too, but a finger is followed only once it has tapped or gone sideways.
 */
export function follow(down, stage, move, { slider = false, end = undefined } = {}) {
  if (down.button || !down.isPrimary) return end?.();
  const gesture = new AbortController();
  let doubtful = slider && down.pointerType === "touch";
  const listen = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), {
      signal: gesture.signal,
    });
  const finish = () => {
    gesture.abort();
    end?.();
    stage.hold(false);
  };
  listen(POINTER_MOVE, (event) => {
    doubtful &&= !goesSideways(down, event);
    if (!doubtful) move(event, gesture);
  });
  listen("pointerup", (event) => {
    if (doubtful) move(event, gesture);
    finish();
  });
  listen("pointercancel", finish);
  down.preventDefault();
  down.currentTarget.setPointerCapture(down.pointerId);
  stage.hold(true);
  if (slider && !doubtful) move(down, gesture);
}

/** How far along a range input a pointer is, from 0 at its first position to 1 at its last. */
export function shareAlong(input, { clientX }) {
  const { left, width, height } = input.getBoundingClientRect();
  const thumb = (1.1 / 1.7) * height; // as in the style sheet
  return (clientX - left - thumb / 2) / (width - thumb);
}
