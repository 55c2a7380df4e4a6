/** Python in a Web Worker. It takes one call at a time, and is started again if it has had to be ended. */

import { limits } from "#web/config.js";

const STOPPED = `The work was stopped after ${limits.seconds} seconds. Try it with fewer points.`;
const FAILURES = {
  download: "Part of hsviz could not be loaded. Check the connection, and reload the page.",
  start: "This browser cannot run Python, which hsviz needs. Update it, or try another browser.",
  call: "Python stopped, perhaps for want of memory. Your drawing is safe: undo, and try again.",
};
export const CANNOT_RUN = FAILURES.start;

export class PythonWorker {
  #url;
  #files;
  #onProgress;
  #worker = null;
  #started = null;
  #waiting = null;
  #calls = 0;
  #last = Promise.resolve();

  /** `files` has the size of each file that the worker starts from. `onProgress` hears the share loaded. */
  constructor(url, files, onProgress = undefined) {
    this.#url = url;
    this.#files = files;
    this.#onProgress = onProgress;
  }

  start() {
    return (this.#started ??= (async () => {
      this.#worker = new Worker(this.#url, { type: "module" });
      this.#worker.onerror = () => this.end(FAILURES.download);
      this.#worker.onmessage = ({ data }) => {
        if ("progress" in data) this.#onProgress?.(data.progress);
        else if ("result" in data) this.#waiting.resolve(data.result);
        else this.end(FAILURES[data.failure]);
      };
      await this.#send("start", [this.#files]);
    })());
  }

  /** The result of one of the calls in hosts/site/worker.js. */
  call(name, ...given) {
    const result = this.#last.then(async () => {
      await this.start();
      const timer = setTimeout(() => this.end(STOPPED), 1000 * limits.seconds);
      return this.#send(name, given).finally(() => clearTimeout(timer));
    });
    this.#calls += 1;
    this.#last = result.catch(() => {}).then(() => void (this.#calls -= 1));
    return result;
  }

  /** It also gives Python's memory back. A call that is running fails with `reason`. */
  end(reason = "") {
    this.#worker?.terminate();
    this.#waiting?.reject(new Error(reason));
    this.#worker = this.#started = this.#waiting = null;
  }

  endIfIdle() {
    if (!this.#calls) this.end();
  }

  #send(name, given) {
    this.#worker.postMessage({ name, given });
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }
}
