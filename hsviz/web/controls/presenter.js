/** Presenter mode, and what a clicker's two buttons do. */

const STEPPED = 25; // a run of up to this many steps is clicked through, and a longer one is played

export class Presenter {
  presenting = false;
  #stage;
  #onChange;

  constructor(stage, onChange) {
    this.#stage = stage;
    this.#onChange = onChange;
    const onLeft = () => document.fullscreenElement || this.present(false);
    document.addEventListener("fullscreenchange", onLeft, { signal: stage.signal });
  }

  /** The whole document goes full screen, since the stage is moved when the page changes. */
  present(presenting) {
    this.presenting = presenting;
    // Where full screen is refused, as in a frame or on a phone, the stage still fills the window.
    if (presenting) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.#onChange();
  }

  /** Go on (1) or back (−1): to the hidden answer, through the run, and then to the next topic or step. */
  turn(direction) {
    const stage = this.#stage;
    const { picture, player } = stage;
    if (!picture || stage.owes()) return;
    const next = picture.teaching.turns[direction > 0 ? 1 : 0];
    const { steps = 0, stops = [], folded = false } = picture.timeline ?? {};
    const target = player.step + direction;
    const within = steps > 0 && !folded && target >= 0 && target <= steps;
    const stepped = stops.length > 0 || steps <= STEPPED || (!next && !picture.timeline.circular);
    if (picture.teaching.hidden && direction > 0) stage.send("hidden", false);
    else if (within && stepped) player.move(direction);
    else if (within && direction > 0 && player.playing) player.seek(Infinity);
    else if (within && direction > 0) player.play();
    else if (next) {
      player.pause();
      stage.send(next.name, next.value);
    } else if (direction > 0 && !folded && !picture.teaching.turns[0]) player.seek(0);
  }
}
