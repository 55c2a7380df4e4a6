import { Store } from "#web/state/store.js";

export const sceneOf = (x, settings = {}) => ({ points: [[x, 0, 1]], settings });
export const xOf = ({ scene }) => scene.points[0][0];
export const settled = () => new Promise((resolve) => setTimeout(resolve, 10));

export function memory() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}

/** A store whose drawing has been each of these scenes in turn. */
export function storeOf(xs, storage = memory()) {
  const store = new Store(
    () => {},
    () => storage,
  );
  store.use("drawing");
  for (const x of xs) store.edit(sceneOf(x), {});
  return store;
}
