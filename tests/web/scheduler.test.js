import assert from "node:assert/strict";
import { test } from "node:test";

import { Scheduler } from "#web/net/scheduler.js";
import { sceneOf, settled, storeOf, xOf } from "./support.js";

/** A scheduler whose first question is in flight. `answer` settles the newest one. */
async function started() {
  const [store, asked, shown] = [storeOf([0]), [], []];
  let resolveNewest;
  const ask = (question) => new Promise((resolve) => (asked.push(question), (resolveNewest = resolve)));
  const scheduler = new Scheduler(store, {
    host: { ask },
    space: { task() {} },
    homework: { answers: {}, keep() {} },
    show: (picture) => shown.push(picture),
    waiting() {},
    tasks() {},
  });
  scheduler.context.page = "lab";
  scheduler.wake();
  await settled();
  const answer = (value) => (resolveNewest(value), settled());
  return { store, scheduler, asked, shown, answer };
}

const PICTURE = { pictures: [{}] };

test("edits made while a question is in flight become one question", async () => {
  const { store, scheduler, asked, answer } = await started();
  for (const x of [1, 2, 3]) store.edit(sceneOf(x), {});
  await answer(PICTURE);
  assert.equal(scheduler.current, false);
  await answer(PICTURE);
  assert.deepEqual(
    asked.map(({ points }) => points[0][0]),
    [0, 3],
  );
  assert.equal(scheduler.current, true);
});

test("only the newest event of a gesture is sent, and events keep their order", async () => {
  const [{ scheduler, asked, answer }, drag] = [await started(), {}];
  for (const C of [1, 2, 3]) scheduler.send("C", C, drag);
  scheduler.send("lift", "none");
  for (let k = 0; k < 2; k++) await answer(PICTURE);
  assert.deepEqual(
    asked.slice(1).map(({ event }) => event),
    [
      ["C", 3],
      ["lift", "none"],
    ],
  );
});

test("a lost question is asked again", async () => {
  const { asked, shown, answer } = await started();
  await answer(null);
  assert.deepEqual([asked[1], shown], [asked[0], []]);
});

test("an answer made from older points does not undo a newer edit", async () => {
  const { store, scheduler, asked, answer } = await started();
  scheduler.send("swap", null);
  await answer(PICTURE);
  store.edit(sceneOf(5), {});
  await answer({ ...PICTURE, change: sceneOf(-1) });
  assert.equal(xOf(store), 5);
  assert.deepEqual([asked[2].event, asked[2].points], [["swap", null], sceneOf(5).points]);
});

test("Undo voids an answer that is on its way", async () => {
  const { store, scheduler, answer } = await started();
  store.edit(sceneOf(1), {});
  scheduler.send("swap", null);
  await answer(PICTURE);
  store.undo();
  await answer({ ...PICTURE, change: sceneOf(-1) });
  assert.equal(xOf(store), 0);
});
