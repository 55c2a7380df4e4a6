/** Painting is gathered into one callback a frame. */

const tasks = new Set();

/** Run `task` before the next frame is shown, once, however often it is asked for. */
export function beforeFrame(task) {
  if (!tasks.size) requestAnimationFrame(flush);
  tasks.add(task);
}

/** Run what is waiting, and whatever that asks for. Code that is already inside a frame calls this. */
export function flush() {
  for (const task of tasks) {
    tasks.delete(task);
    task();
  }
}

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
