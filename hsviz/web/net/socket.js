/** Carries one question at a time to Python: over the live socket or, while that is shut, via Streamlit. */

const GRACE_MS = 600; // how long a first question waits for the socket to open
const RELAY_TIMEOUT_MS = 4000;
const SILENCE_MS = 12_000; // a socket can look open long after its network has gone
const RETRY_MS = [250, 500, 1000, 2000];

export class LiveSocket {
  #url;
  #relay;
  #socket = null;
  #failures = 0;
  #waiting = null;
  #sentPoints = null;

  /** `relay` sends `{id, text}` through component state. */
  constructor(url, relay) {
    this.#url = url;
    this.#relay = relay;
    this.#connect();
  }

  get live() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Resolves to the answer, or to null if the question was lost and should be asked again. */
  ask(question) {
    return new Promise((resolve) => {
      const waiting = (this.#waiting = { resolve, timer: 0, id: "" });
      const later = (ms) => setTimeout(() => this.#waiting === waiting && this.#settle(null), ms);
      if (this.live) {
        this.#socket.send(JSON.stringify(this.#shortened(question)));
        waiting.timer = setTimeout(() => this.#giveUp(), SILENCE_MS);
      } else if (!this.#failures) {
        later(GRACE_MS);
        this.#failures = 1;
      } else {
        waiting.id = Math.random().toString(36).slice(2);
        this.#relay({ id: waiting.id, text: JSON.stringify(question) });
        later(RELAY_TIMEOUT_MS);
      }
    });
  }

  /** Take an answer that came through Streamlit. */
  relayed(id, text) {
    if (id === this.#waiting?.id) this.#settle(JSON.parse(text));
  }

  #settle(answer) {
    if (!answer || answer.problem) this.#sentPoints = null;
    clearTimeout(this.#waiting?.timer);
    this.#waiting?.resolve(answer);
    this.#waiting = null;
  }

  #giveUp() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#connect();
    this.#settle(null);
  }

  #connect() {
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#settle(JSON.parse(data));
    this.#socket.onopen = () => {
      this.#failures = 0;
      this.#settle(null);
    };
    this.#socket.onclose = () => {
      if (!this.#waiting?.id) this.#settle(null);
      setTimeout(() => this.#connect(), RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1));
    };
  }

  /** The socket's other end remembers the points, so send only the stretch that differs. */
  #shortened({ points, ...rest }) {
    const old = this.#sentPoints;
    if (!points) return rest;
    this.#sentPoints = points;
    if (!old) return { points, ...rest };
    const most = Math.min(old.length, points.length);
    let head = 0;
    let tail = 0;
    while (head < most && old[head] === points[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === points.at(-1 - tail)) tail++;
    return { splice: [head, old.length - head - tail, points.slice(head, points.length - tail)], ...rest };
  }
}
