/** Paces playback. It asks for steps ahead, so that the time an answer takes does not show. */

import { flush } from "#web/frames.js";

const FRAME_MS = 1000 / 60;
const AHEAD_MS = 500;
const BATCH = 12;
const READING_MS = 1400; // an animation waits this long at each of its stops
const CALM_MS = 500; // with reduced motion, a run at the automatic speed is a slide show
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const AUTO_SECONDS = 8; // how long a run takes at the automatic speed, unless that is under two steps a second

export class Player {
  playing = false;
  /** Steps a second, or 0 to suit the length of the run. */
  speed = 0;
  timeline = null;
  #store;
  #scheduler;
  #onChange;
  #reel = null;
  #goal = Infinity;
  #due = 0;
  #frame = 0;
  #frameMs = FRAME_MS; // as the browser is really managing
  #lastFrame = 0;

  constructor(store, scheduler, onChange) {
    this.#store = store;
    this.#scheduler = scheduler;
    this.#onChange = onChange;
  }

  get step() {
    const steps = this.timeline?.steps ?? 0;
    return Math.min(this.#store.view.step ?? (this.timeline?.circular ? 0 : steps), steps);
  }

  /** One step on (1) or back (−1). An animation plays to its next stop, or jumps to the one before. */
  move(direction) {
    const { step } = this;
    const stops = this.timeline?.stops ?? [];
    const next = stops.find((stop) => stop > step);
    if (!stops.length) this.seek(step + direction);
    else if (direction < 0) this.seek(stops.findLast((stop) => stop < step) ?? 0);
    else if (this.playing) this.seek(next ?? Infinity);
    else if (next) this.play(next);
  }

  /** The end of a run is kept as null, so that it stays the end if the run grows. */
  #look(step, { steps, circular }) {
    this.#store.look({ step: step < steps || circular ? Math.min(steps, Math.max(0, step)) : null });
  }

  /** Whether it is playing a step or more at each frame, and the browser is not keeping up. */
  get strained() {
    return (
      this.playing &&
      Boolean(this.timeline) &&
      this.#pace().interval <= FRAME_MS &&
      this.#frameMs > 1.3 * FRAME_MS
    );
  }

  seek(step) {
    if (!this.timeline) return;
    this.pause();
    this.#look(step, this.timeline);
  }

  play(goal = Infinity) {
    if (!this.timeline?.steps || this.playing) return;
    if (this.step >= this.timeline.steps) this.seek(0);
    this.playing = true;
    this.#goal = goal;
    this.#frameMs = FRAME_MS;
    this.#lastFrame = performance.now();
    this.#reel = null;
    this.#due = performance.now() + this.#pace().interval;
    this.#frame = requestAnimationFrame(this.#tick);
    this.#onChange();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.#onChange();
  }

  setSpeed(speed) {
    this.speed = speed;
    this.#reel = null;
    this.#due = 0;
    this.#onChange();
  }

  #pace() {
    const speed = this.speed || this.timeline.speed || Math.max(2, this.timeline.steps / AUTO_SECONDS);
    if (calm.matches && !this.speed && speed > 1000 / CALM_MS)
      return { stride: Math.round((speed * CALM_MS) / 1000), interval: CALM_MS };
    const stride = Math.max(1, Math.round((speed * (speed > 60 ? this.#frameMs : FRAME_MS)) / 1000));
    return { stride, interval: speed > 60 ? FRAME_MS : (1000 * stride) / speed };
  }

  /** The pictures fetched so far. Anything that would change them starts a new reel. */
  #currentReel() {
    const state = { ...this.#scheduler.state(), step: 0 };
    if (!this.#reel || Object.keys(state).some((key) => state[key] !== this.#reel.state[key])) {
      this.#reel = { state, pictures: [], last: this.step };
    }
    return this.#reel;
  }

  /** The question that fetches more steps, if they are running low. */
  task() {
    if (!this.playing || !this.timeline) return null;
    const reel = this.#currentReel();
    const { stride, interval } = this.#pace();
    const wanted = Math.ceil(AHEAD_MS / interval);
    const end = Math.min(
      this.#goal,
      this.timeline.stops.find((stop) => stop > reel.last) ?? this.timeline.steps,
    );
    const count = Math.min(BATCH, wanted - reel.pictures.length, Math.ceil((end - reel.last) / stride));
    if (count <= 0) return null;
    const receive = ({ pictures }) => {
      if (!pictures?.at(-1).timeline) return this.pause();
      reel.pictures.push(...pictures);
      reel.last = pictures.at(-1).timeline.step;
    };
    const ahead = Array.from({ length: count }, (_, k) =>
      Math.min(reel.last + (k + 1) * stride, this.timeline.stops.length ? end : Infinity),
    );
    return { question: this.#scheduler.question({ ahead }), receive };
  }

  #tick = (now) => {
    if (!this.timeline || this.step >= Math.min(this.#goal, this.timeline.steps)) return this.pause();
    this.#frame = requestAnimationFrame(this.#tick);
    const picture = now > this.#due - FRAME_MS / 2 && this.#currentReel().pictures.shift();
    if (picture) {
      const { step, stops } = picture.timeline;
      this.#frameMs += (Math.min(200, now - this.#lastFrame) - this.#frameMs) / 12;
      this.#lastFrame = now;
      this.#due = Math.max(this.#due, now - FRAME_MS / 2) + this.#pace().interval;
      if (stops.includes(step)) this.#due += READING_MS;
      this.#look(step, picture.timeline);
      this.#scheduler.present(picture);
      flush();
    }
    this.#scheduler.wake();
  };
}
