import assert from "node:assert/strict";
import { test } from "node:test";

import { memory, sceneOf, storeOf, xOf } from "./support.js";

test("one gesture is one step, and a new edit ends Redo", () => {
  const [store, drag] = [storeOf([0]), {}];
  for (const x of [1, 2, 3]) store.edit(sceneOf(x), drag);
  store.undo();
  assert.equal(xOf(store), 0);
  store.redo();
  assert.equal(xOf(store), 3);
  store.undo();
  store.edit(sceneOf(9), {});
  store.redo();
  assert.equal(xOf(store), 9);
});

test("the oldest steps go first", () => {
  const store = storeOf([0, 1, 2, 3, 4, 5]);
  for (let k = 0; k < 9; k++) store.undo();
  assert.equal(xOf(store), 2);
});

test("a change of topic is no step, and Undo keeps it", () => {
  const store = storeOf([0, 1]);
  store.adjust({ topic: "dual" }, {});
  store.undo();
  assert.deepEqual(store.scene, sceneOf(0, { topic: "dual" }));
});

test("a cancelled gesture leaves Redo as it was", () => {
  const [store, pinch] = [storeOf([0, 1]), {}];
  store.undo();
  store.edit(sceneOf(5), pinch);
  store.cancel(pinch);
  assert.equal(xOf(store), 0);
  store.redo();
  assert.equal(xOf(store), 1);
});

test("a lesson leaves the drawing and its history alone, over a reload too", () => {
  const storage = memory();
  const store = storeOf([0, 1], storage);
  store.use("lessons");
  store.edit(sceneOf(7), {});
  const reloaded = storeOf([], storage);
  assert.equal(xOf(reloaded), 1);
  reloaded.undo();
  assert.equal(xOf(reloaded), 0);
});

test("storage that is forbidden is reported", () => {
  assert.equal(storeOf([0], null).save(), false);
});
