/** The camera. It is the picture's own until the user turns or zooms the view, and then it is kept in the store. */

import { POINTER_MOVE } from "#web/dom.js";
import { clamp, wheelFactor } from "#web/plane/viewport.js";

const RADIANS_A_PIXEL = 0.009;
const STEEPEST = Math.PI / 2 - 0.001;
const ASTRAY = 0.07; // the sine of the angle by which a plane may turn before the camera follows it
const GLIDE_MS = 450;
const SLOP = 4; // pixels

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
const anglesOf = ([x, y, z]) => [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
const eyeAt = (bearing, up) => [
  Math.cos(up) * Math.cos(bearing),
  Math.cos(up) * Math.sin(bearing),
  Math.sin(up),
];

export const ABOVE = [...eyeAt(-Math.PI / 2, STEEPEST), 0, 0, 0, 1];

export class Orbit {
  #stage;
  #store;
  #onChange;
  #own = null; // the picture's camera, as last aimed
  #subject = "";
  #glide = null;
  #held = null; // the camera while a hand is moving it

  /** `onChange` is called whenever the view should be drawn again. */
  constructor(stage, store, surface, onChange) {
    this.#stage = stage;
    this.#store = store;
    this.#onChange = onChange;
    this.#listen(surface);
  }

  /** Whether it is on its way somewhere, so that more frames are needed. */
  get moving() {
    return Boolean(this.#glide);
  }

  get turning() {
    return Boolean(this.#held);
  }

  /** Take up a picture's camera. It stays still during a gesture or a run, and while the plane is near its aim. */
  offer(camera, subject) {
    const old = this.#own;
    const settled =
      !this.#stage.held && (this.#store.view.step === null || this.#stage.player.timeline?.speed);
    if (camera.directed && old?.directed && String(camera.eye) !== String(old.eye) && this.#store.view.camera)
      this.#store.look({ camera: null });
    if (!old || camera.directed || old.directed || subject !== this.#subject) {
      [this.#own, this.#subject, this.#glide] = [camera, subject, null];
    } else if (camera.normal && settled) {
      const [now, best] = [old, camera].map(({ eye }) => dot(eye, camera.normal));
      if (Math.abs(now - best) < ASTRAY) return;
      if (!this.#store.view.camera) this.#glideFrom(this.camera());
      this.#own = camera;
    }
  }

  /** Go to a camera of the user's choice or, with null, back to the picture's. */
  goTo(camera, own = this.#own) {
    this.#glideFrom(this.camera());
    this.#own = own;
    this.#store.look({ camera });
    this.#onChange();
  }

  /** For a plot of this size: the direction of the eye, the place looked at, and the scale. */
  view(width, height) {
    const camera = this.camera();
    const [wide, tall] = this.#own.extent;
    const scale = camera[6] * Math.min(width / height / wide, 1 / tall);
    return { eye: eyeAt(...anglesOf(camera)), center: camera.slice(3, 6), scale };
  }

  /** As a link holds it: the eye, the place looked at, and the zoom. */
  camera() {
    const goal = this.#held ?? this.#store.view.camera ?? [...this.#own.eye, ...this.#own.center, 1];
    const share = this.#glide ? (performance.now() - this.#glide.start) / GLIDE_MS : 1;
    if (share >= 1) {
      this.#glide = null;
      return goal;
    }
    const { from } = this.#glide;
    const between = (a, b) => a + (b - a) * share * share * (3 - 2 * share);
    const [[b0, e0], [b1, e1]] = [from, goal].map(anglesOf);
    const turn = Math.atan2(Math.sin(b1 - b0), Math.cos(b1 - b0));
    const rest = goal.slice(3).map((value, k) => between(from[k + 3], value));
    return [...eyeAt(between(b0, b0 + turn), between(e0, e1)), ...rest];
  }

  #glideFrom(from) {
    if (!calm.matches) this.#glide = { from, start: performance.now() };
  }

  #move(right, down, factor) {
    if (!this.#own) return;
    const camera = this.camera();
    const [bearing, up] = anglesOf(camera);
    const eye = eyeAt(
      bearing - right * RADIANS_A_PIXEL,
      clamp(up + down * RADIANS_A_PIXEL, -STEEPEST, STEEPEST),
    );
    this.#held = [...eye, ...camera.slice(3, 6), clamp(camera[6] * factor, 0.2, 10)];
    this.#glide = null;
    this.#onChange();
  }

  #release() {
    if (this.#held) this.#store.look({ camera: this.#held.map((value) => Number(value.toFixed(6))) });
    this.#held = null;
  }

  /** One pointer turns the view, and two zoom it. A finger that sets off up or down scrolls the page. */
  #listen(surface) {
    const pointers = new Map();
    const spread = () => {
      const [a, b] = pointers.values();
      return Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
    };
    surface.addEventListener("pointerdown", (event) => {
      surface.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    surface.addEventListener(POINTER_MOVE, ({ pointerId, clientX, clientY }) => {
      if (!pointers.has(pointerId)) return;
      const [x, y] = pointers.get(pointerId);
      if (!this.#held && pointers.size === 1 && Math.hypot(clientX - x, clientY - y) < SLOP) return;
      const before = pointers.size > 1 && spread();
      pointers.set(pointerId, [clientX, clientY]);
      if (before) this.#move(0, 0, spread() / before);
      else this.#move(clientX - x, clientY - y, 1);
    });
    for (const name of ["pointerup", "pointercancel"])
      surface.addEventListener(name, ({ pointerId }) => {
        pointers.delete(pointerId);
        if (name === "pointercancel") this.#held = null;
        if (!pointers.size) this.#release();
        this.#onChange();
      });
    const pinch = (event) => event.touches.length > 1 && event.cancelable && event.preventDefault();
    surface.addEventListener("touchstart", pinch, { passive: false });
    const onWheel = (event) => {
      if (!this.#stage.takesWheel(event)) return;
      event.preventDefault();
      this.#move(0, 0, wheelFactor(event));
      this.#release();
    };
    surface.addEventListener("wheel", onWheel, { passive: false });
  }
}
