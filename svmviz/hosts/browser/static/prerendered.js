/** Answers the player from what the build rendered, until Python can. It acknowledges no edit. */

import { CONFIG, fetched } from "./config.js";

/** @import { Reply, Request } from "../../../player/static/protocol.js" */

export class Prerendered {
  #page;
  #part;
  #asked = "";

  /**
   * @param {string} page the Lab, or a lesson
   * @param {string | undefined} part
   */
  constructor(page, part) {
    this.#page = page;
    this.#part = part;
  }

  get part() {
    const parts = CONFIG.lessons[this.#page];
    return parts?.find((name) => name === this.#part) ?? parts?.[0];
  }

  /**
   * @param {Request} request
   * @param {string} language
   * @param {boolean} showsSample whether with the opening points, or else empty
   * @returns {Promise<Reply | null>} null if there is nothing new to show
   */
  async reply(request, language, showsSample) {
    const opened = request.edits?.findLast(({ edit }) => edit.kind === "part");
    if (opened) this.#part = String(opened.edit.name);
    const scene = showsSample && (this.part ? `${this.part}.${request.theme}` : "scene");
    const folder = `${language}/${this.#page}`;
    const asked = `${folder} ${scene}`;
    if (asked === this.#asked) return null;
    this.#asked = asked;
    try {
      const [empty, shown] = await Promise.all([
        fetched(`${folder}/empty.json`),
        scene ? fetched(`${folder}/${scene}.json`) : {},
      ]);
      return asked === this.#asked ? { ...empty, ...shown, assets: empty.assets } : null;
    } catch {
      this.#asked = ""; // offline, where Python will answer soon
      return null;
    }
  }
}
