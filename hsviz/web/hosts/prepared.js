/** Stands in for Python while it loads, with the pictures that were made when the site was built. */

import { palettes } from "#web/config.js";
import { base64Bytes, inflated } from "#web/net/packed.js";

const DARK = new Map(Object.keys(palettes.light).map((role) => [palettes.light[role], palettes.dark[role]]));
// Anyone can write a frame's name, so a picture from there may hold only what is shown as text or painted.
const HARMLESS = /^(slider|choice|toggle|button|readouts|text|table|chart)$/;

const parsed = (text, dark) => ({
  ...JSON.parse(dark ? text.replace(/#[0-9a-f]{6}/g, (colour) => DARK.get(colour) ?? colour) : text),
  prepared: true,
});
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const unpacked = (base64) => inflated(base64Bytes(base64), "deflate").text();

function harmless(picture) {
  const { status, blocks, space } = picture;
  const kept = (list) => list.filter(({ kind }) => HARMLESS.test(kind));
  status.actions = kept(status.actions);
  for (const place of Object.keys(blocks)) blocks[place] = kept(blocks[place]);
  if (space) space.traces = space.traces.filter(({ type }) => ["scatter3d", "mesh3d"].includes(type));
  const timeline = picture.timeline && { ...picture.timeline, bands: [] };
  const key = picture.plane.key.filter(([, colour]) => /^#\w+$/.test(colour));
  return {
    ...picture,
    timeline,
    plane: { ...picture.plane, key },
    teaching: { ...picture.teaching, notes: null, work: null },
  };
}

export class Prepared {
  /** A link that was opened here, and that Python has yet to check. */
  unchecked = null;
  #site;
  #beside;
  #files = new Map();
  #given = null; // the last scene that came from a prepared file
  #last = null; // the last question that was given a picture

  /** `site` is what hosts/site/build.py tells the stage, and `beside` gives the address of a file. */
  constructor(site, beside) {
    this.#site = site;
    this.#beside = beside;
  }

  /** The answer to a question, or null if only Python can give it. */
  async answer(question) {
    const { page, open, event, only, ahead, cells } = question;
    if (open !== undefined) return this.#open(page, open);
    if (event?.[0] === "lesson" && !question.settings.hidden && !question.settings.student)
      return this.#turn(question, `step=${event[1]}`);
    if (event?.[0] === "arrive") return this.#arrive(question);
    if (only === "space") return { space: null };
    if (event || only || ahead || cells) return null;
    const picture = await this.#picture(question);
    return picture && { pictures: [picture] };
  }

  /** The answer to an event that opens a page or a step as it was prepared. */
  async #turn(question, key, passing = false) {
    const { change } = (await this.#file(key)) ?? {};
    if (!change) return null;
    this.#given = change;
    const picture = await this.#picture({ ...question, ...change, view: { ...question.view, ...change } });
    return { change: { ...change, passing }, pictures: [picture] };
  }

  /** An example gives way to the page's own. Of a scene from storage, only Python can tell if it still is one. */
  #arrive(question) {
    const { page, points, settings } = question;
    if (!settings.example) return {};
    if (!this.#given) return null;
    const untouched = alike([points, settings], [this.#given.points, this.#given.settings]);
    return untouched ? this.#turn(question, page, true) : {};
  }

  #file(key) {
    const name = Object.hasOwn(this.#site.prepared, key) && this.#site.prepared[key];
    if (name && !this.#files.has(name)) {
      const loading = fetch(this.#beside(name)).then((response) => response.json());
      this.#files.set(
        name,
        loading.catch(() => null),
      );
    }
    return this.#files.get(name);
  }

  async #open(page, link) {
    try {
      if (!link?.startsWith(this.#site.link)) {
        const { change } = await this.#file(link === null ? page : decodeURIComponent(link));
        this.#given = change;
        return { change };
      }
      const { points, settings, view } = JSON.parse(await unpacked(link.slice(this.#site.link.length)));
      if (!points.every((point) => point.length === 3) || view.frame.length !== 4 || !settings) return null;
      this.unchecked = link;
      return { change: { points, settings, ...view } };
    } catch {
      return null; // Python says what is wrong with it.
    }
  }

  /** After an edit, the last picture stays and fades. A scene that nobody prepared shows only its points. */
  async #picture(question) {
    const { page, points, settings, view, dark } = question;
    const last = this.#last;
    const moved = last?.page !== page || last.settings.lesson !== settings.lesson;
    if (!moved && !alike([last.points, last.view.step], [points, view.step])) return null;
    this.#last = question;
    const poster = view.figure && (await this.#poster(dark));
    if (poster) return poster;
    const file = await this.#file(page === "lessons" ? `step=${settings.lesson ?? ""}` : page);
    const { change } = file ?? {};
    const fits = file && alike([change.points, change.settings, change.step], [points, settings, view.step]);
    const plain = !view.without?.length && !view.figure?.length;
    if (fits && plain) return parsed(view.figure ? file.figure : file.picture, dark);
    return parsed(this.#site.waiting[view.figure ? "figure" : page === "lessons" ? "lessons" : "page"], dark);
  }

  /** The picture that Share put in the name of a figure's frame, if this stage can read it. */
  async #poster(dark) {
    const [, version, packed] = window.name.split(".");
    try {
      return version === this.#site.stage && harmless(parsed(await unpacked(packed), dark));
    } catch {
      return null;
    }
  }
}
