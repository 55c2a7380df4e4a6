import assert from "node:assert/strict";
import { test } from "node:test";

import { Address } from "#web/state/address.js";
import { sceneOf, storeOf } from "./support.js";

/** A tab at this fragment. `opened` lists the links that Python is asked to open. */
function tab(hash, store = storeOf([])) {
  const [window, opened] = [new EventTarget(), []];
  const location = { pathname: "/svm", search: "?embed=true", hash };
  const history = { replaceState: (state, _, address) => Object.assign(history, { state, address }) };
  Object.assign(globalThis, { location, history, addEventListener: window.addEventListener.bind(window) });
  const scheduler = {
    context: { page: "svm" },
    open: (link) => opened.push(link),
    question: (extra) => extra,
    owes: () => false,
    wake() {},
  };
  const address = new Address(store, scheduler, () => {});
  address.arrive("svm", null);
  const back = (state, hash) => {
    history.state = state;
    location.hash = hash;
    window.dispatchEvent(new Event("popstate"));
  };
  return { address, store, opened, history, back };
}

test("a link is opened, and any other fragment gives the first scene", () => {
  assert.deepEqual(tab("#scene=abc").opened, ["scene=abc"]);
  assert.deepEqual(tab("#the-rule").opened, [null]);
});

test("the address takes the scene's link once, and keeps its query", () => {
  const { address, history } = tab("", storeOf([0]));
  address.task().receive({ link: "scene=new" });
  assert.equal(history.address, "/svm?embed=true#scene=new");
  assert.equal(address.task(), null);
});

test("a scene that is too large for a link is kept in the tab, or said to be kept nowhere", () => {
  for (const [store, kept] of [
    [storeOf([0]), "tab"],
    [storeOf([0], null), "nowhere"],
  ]) {
    const { address } = tab("", store);
    address.task().receive({});
    assert.equal(address.kept, kept);
  }
});

test("Back returns to the topic and keeps the newer drawing", () => {
  const store = storeOf([]);
  store.follow(sceneOf(0, { topic: "dual" }));
  const { history, opened, back } = tab("", store);
  const entry = history.state;
  store.edit(sceneOf(1, { topic: "hulls" }), {});
  back(entry, "#scene=old");
  assert.deepEqual([store.scene, opened], [sceneOf(1, { topic: "dual" }), []]);
  back(null, "#scene=pasted");
  assert.deepEqual(opened, ["scene=pasted"]);
});
