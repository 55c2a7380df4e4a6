/**
 * Decides what to ask Python next. One question is in flight, and the next is made from the scene as it
 * is by then, so a slow link drops pictures and never builds a queue.
 */

import { sleep } from "#web/frames.js";

const HAND_MS = 45; // unfinished work is not taken up until the hand has been still for this long
const PATIENCE_MS = 400; // after a change, for a picture that has nothing to show yet
const MIN_GAP_MS = 4; // between questions: a quick mouse reports a thousand moves a second

const names = (list) => (list ? list.split(",") : []);
const same = (a, b) => b && Object.keys(a).every((key) => a[key] === b[key]);

export class Scheduler {
  /** What a picture depends on besides the store. */
  context = {
    page: null,
    aspect: 1,
    dark: false,
    focus: "",
    without: "",
    figure: null,
    started: false,
    work: 0,
  };
  #store;
  /** @type {import("#web/hosts/host.js").Host} */
  #host;
  #stage;
  #links = [];
  #events = [];
  #requests = [];
  #asking = null;
  #busy = false;
  #shown = null;
  #pending = false;
  #changedAt = 0;
  #resuming = 0;

  /** What it calls on `stage` is listed in stage.js. */
  constructor(store, stage) {
    this.#store = store;
    this.#host = stage.host;
    this.#stage = stage;
  }

  /** Replace the scene with that of a link, or with the opening scene if it is null. */
  open(link) {
    this.#links.push(link);
    this.wake();
  }

  /** Have Python interpret an event. Of those in one gesture, only the newest is worth sending. */
  send(name, value, gesture = {}) {
    const last = this.#events.at(-1);
    if (last?.gesture === gesture && last !== this.#asking) this.#events.pop();
    this.#events.push({ name, value, gesture, epoch: this.#store.epoch });
    this.wake();
  }

  /** Ask something that needs no scene. Resolves to the answer. */
  request(question) {
    this.wake();
    return new Promise((resolve) => this.#requests.push({ question, resolve }));
  }

  /** Whether an event of this name, or of any name, is still to be applied. */
  owes(name) {
    return (
      this.#links.length > 0 ||
      this.#events.some((event) => !name || (event.name === "typed" ? event.value[0] : event.name) === name)
    );
  }

  /** A question about the scene as it is now. */
  question(extra) {
    const { scene, view } = this.#store;
    const { page, aspect, dark, focus, without, figure } = this.context;
    return {
      page,
      dark,
      spaces: this.#stage.space.quick,
      ...scene,
      view: {
        ...view,
        aspect,
        focus,
        without: names(without),
        figure: figure === null ? null : names(figure),
        work: this.#stage.homework.answers,
      },
      ...extra,
    };
  }

  /** Everything that the picture depends on, for telling when it is out of date. */
  state() {
    const { scene, view } = this.#store;
    return { ...this.context, scene, frame: view.frame, step: view.step };
  }

  /** Whether the picture on show is of the present state. */
  get current() {
    return !this.owes() && Boolean(same(this.state(), this.#shown));
  }

  /** Show a picture of the present state. */
  present(picture, state = this.state()) {
    this.#shown = state;
    this.#pending = Boolean(picture?.pending);
    if (picture) this.#stage.show(picture, state.scene);
  }

  async wake() {
    if (this.#busy) return;
    this.#busy = true;
    await null; // let the caller finish its changes
    try {
      for (let task; (task = this.#next());) {
        this.#stage.waiting(true);
        const earliest = performance.now() + MIN_GAP_MS;
        const answer = await this.#ask(task.question);
        this.#asking = null;
        if (!answer) continue;
        this.#stage.waiting(false);
        if (answer.problem) this.#stage.complain(answer.problem);
        task.receive(answer);
        await null; // whoever waited for that answer acts on it first
        if (earliest > performance.now() + 1) await sleep(earliest - performance.now());
      }
    } finally {
      this.#busy = false;
    }
  }

  /** A fit that takes a few slices is waited for. Otherwise a moving hand would outdate each one unseen. */
  async #ask(question) {
    const until = this.#changedAt + PATIENCE_MS;
    let answer;
    do answer = await this.#host.ask(question);
    while (answer?.pictures?.[0].unready && performance.now() < until);
    return answer;
  }

  #next() {
    if (!this.context.page) return null;
    if (this.#requests.length) {
      const receive = (answer) => this.#requests.shift().resolve(answer);
      return { question: { page: this.context.page, ...this.#requests[0].question }, receive };
    }
    if (this.#links.length) return this.#opening();
    if (!this.#store.scene) return null;
    const space = this.#stage.space.task();
    if (space) return space;
    if (this.#events.length || !same(this.state(), this.#shown)) {
      this.#changedAt = performance.now();
      return this.#events.length ? this.#event(this.#events[0]) : this.#picture();
    }
    return this.#stage.tasks() ?? (this.#pending ? this.#resume() : null);
  }

  /** A slice of work that the next move will outdate would only keep that move waiting. */
  #resume() {
    const wait = this.#changedAt + HAND_MS - performance.now();
    if (wait <= 0) return this.#picture();
    clearTimeout(this.#resuming);
    this.#resuming = setTimeout(() => this.wake(), wait + 1);
    return null;
  }

  #opening() {
    const [link] = this.#links;
    const { workspace } = this.#store;
    const receive = ({ change }) => {
      this.#links.shift();
      if (workspace !== this.#store.workspace) return;
      if (change) this.#store.follow(change);
      else if (!this.#store.scene && link) this.#links.push(null);
    };
    return { question: { page: this.context.page, open: link }, receive };
  }

  #picture() {
    const asked = this.state();
    const receive = ({ pictures }) => {
      if (asked.page === this.context.page) this.present(pictures?.[0], asked);
    };
    return { question: this.question(), receive };
  }

  #event(event) {
    const asked = this.state();
    const store = this.#store;
    this.#asking = event;
    const receive = ({ change, pictures, work }) => {
      // An answer made from older points would undo a newer edit, so the event is asked again.
      const outdated = event.epoch !== store.epoch;
      if (change?.points && !outdated && store.scene.points !== asked.scene.points) return;
      this.#events.shift();
      if (!change || outdated) return this.#stage.show();
      const current = same(this.state(), asked);
      const { points = store.scene.points, settings, go, passing, ...view } = change;
      if (change.points && passing) store.pass({ points, settings }, view);
      else if (change.points) store.edit({ points, settings }, event.gesture, view);
      else store.adjust(settings, event.gesture, view, passing);
      this.present(pictures[0], current ? this.state() : { ...asked, scene: { ...asked.scene } });
      if (this.#stage.homework.keep(work, asked.scene)) this.context.work += 1;
      if (go && go !== asked.page) this.#host.go?.(go);
    };
    return { question: this.question({ event: [event.name, event.value] }), receive };
  }
}
