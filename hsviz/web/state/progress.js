/** Which steps of the lessons are done. It is kept in this browser, and shared by its tabs. */

const KEY = "hsviz-done";
const done = new Set();

function read() {
  try {
    for (const address of JSON.parse(localStorage.getItem(KEY)) ?? []) done.add(address);
  } catch {
    // Storage can be forbidden, as in some embedded frames. Progress then lasts as long as the tab.
  }
}
read();
addEventListener("storage", read);

export const isDone = (address) => done.has(address);

export function markDone(address) {
  if (!address || done.has(address)) return;
  done.add(address);
  try {
    localStorage.setItem(KEY, JSON.stringify([...done]));
  } catch {
    // As above.
  }
}
