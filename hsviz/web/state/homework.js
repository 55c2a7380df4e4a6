/** The answers to a homework. They are kept in this browser, apart for each student, and Python reads them. */

const PREFIX = "hsviz-homework-1 ";
const UNKEPT = "This browser will not store your answers. Save the file under Hand in before you leave.";

const bare = (answer) => JSON.stringify(answer && { ...answer, saved: undefined });

export class Homework {
  #stage;
  #key = null;
  #unkept = new Map(); // what the browser would not store

  constructor(stage) {
    this.#stage = stage;
  }

  /** Of the student whose homework is on the stage, by question. Another tab may have added some. */
  get answers() {
    return this.#key ? this.#read(this.#key) : {};
  }

  #read(key) {
    try {
      return this.#unkept.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? {};
    } catch {
      return {};
    }
  }

  /** A picture of `scene` has come. Undo never leads back into another student's work. */
  show(work, scene) {
    const key = work?.student ? `${PREFIX}${work.homework} ${work.student}` : null;
    if (key !== this.#key) {
      this.#key = key;
      this.#stage.store.forgetHistory();
      this.#stage.setContext({ work: Math.random() });
    }
    this.keep(work, scene);
  }

  /**
   * An answer that only came with a link is not kept, since it may be old. One from a file has its own time,
   * and is kept unless the one here is newer. Returns whether anything changed.
   */
  keep(work, scene) {
    if (!work?.student) return false;
    const key = `${PREFIX}${work.homework} ${work.student}`;
    const kept = this.#read(key);
    const news = Object.entries(work.answers).filter(([name, answer]) =>
      answer?.saved === undefined
        ? scene !== this.#stage.store.opened && bare(answer) !== bare(kept[name] ?? null)
        : answer.saved > (kept[name]?.saved ?? -1),
    );
    if (!news.length) return false;
    const all = {
      ...kept,
      ...Object.fromEntries(news.map(([name, answer]) => [name, answer && { saved: Date.now(), ...answer }])),
    };
    try {
      localStorage.setItem(key, JSON.stringify(all));
      this.#unkept.delete(key);
    } catch {
      if (!this.#unkept.has(key)) this.#stage.complain(UNKEPT);
      this.#unkept.set(key, all);
    }
    return true;
  }
}
