/** The page of lectures: their lists, or one of them being presented. */

import { Address } from "./address.js";
import { Connection } from "./connection.js";
import { create } from "./controls.js";
import { Dialogs } from "./dialog.js";
import { LectureList } from "./lecture-list.js";
import { LECTURE_KEY, lectureHoldings, needLecture } from "./own-lecture.js";
import { Presenter } from "./presenter.js";
import { save } from "./saving.js";
import { show as setShowing } from "./showing.js";
import { admit, snapshotHoldings } from "./snapshot.js";

/** @import { ComponentClass } from "./component.js" */
/** @import { LecturesPage, Reply, Request, StopOutline } from "./protocol.js" */

/** @returns {Promise<ComponentClass>} */
const componentIn = async (/** @type {string} */ name) => (await import(`./${name}.js`)).default;

export default class Lectures {
  #address = new Address();
  #listeners = new AbortController();
  #players = Promise.all([componentIn("player"), componentIn("lesson")]);
  #screen = create("div", { className: "sv-presenter" });
  /** @type {"light" | "dark"} */
  #theme = "light";
  /** @type {LecturesPage["colours"] | undefined} */
  #colours;
  /** @type {{name: string, from: Record<string, string | number>} | null} that is being presented, or is about to be */
  #lecture = null;
  /** @type {Presenter | undefined} */
  #presenter;
  #savedFile = "";
  #root;
  #Plotly;
  #send;
  #connection;
  #dialogs;
  #list;

  /**
   * @param {HTMLElement} root
   * @param {unknown} Plotly
   * @param {(request: Request) => void} send
   */
  constructor(root, Plotly, send) {
    this.#root = root;
    this.#Plotly = Plotly;
    this.#send = send;
    const holdings = () => ({ ...snapshotHoldings(), lecture: this.#lecture?.name ?? null });
    const connection = new Connection(send, holdings, () => this.#dialogs.show());
    this.#connection = connection;
    this.#dialogs = new Dialogs(connection, {});
    this.#list = new LectureList({
      edit: (edit) => connection.edit(edit),
      export: (lecture) => connection.edit({ kind: "export", theme: this.#theme, lecture }),
      present: (name, stop) => this.#ask({ name, from: { stop: stop + 1 } }),
    });
    root.toggleAttribute("data-svmviz-lectures", true);
    needLecture();
    const { arrival } = this.#address;
    if (arrival.lecture) this.#lecture = { name: arrival.lecture, from: arrival };
    else this.#address.moveTo({});
    this.#address.presenting = Boolean(this.#lecture);
    const { signal } = this.#listeners;
    window.addEventListener("storage", ({ key }) => key === LECTURE_KEY && !this.#lecture && this.ask(), { signal });
    queueMicrotask(() => this.ask());
  }

  /** @param {{name: string, from: Record<string, string | number>} | null} lecture null: the lists */
  #ask(lecture) {
    this.#presenter?.close();
    this.#presenter = undefined;
    this.#lecture = lecture;
    this.#connection.flush();
  }

  ask() {
    if (this.#presenter) this.#presenter.stages.ask();
    else this.#connection.flush();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme === "dark" ? "dark" : "light";
    this.#root.style.colorScheme = theme;
    for (const [role, colour] of Object.entries(this.#colours?.[theme] ?? {})) {
      this.#root.style.setProperty(`--sv-${role}`, colour);
    }
    this.#dialogs.setTheme(theme);
    this.#presenter?.stages.setTheme(theme);
  }

  /** @param {Reply} reply */
  receive(reply) {
    const isAdmitted = reply.saved !== null && admit(reply.saved);
    if (reply.saved && isAdmitted) this.#address.show(reply.saved.query);
    if (reply.stop) {
      if (isAdmitted) this.#presenter?.stages.receive({ ...reply, saved: null });
      else this.#presenter?.stages.askAgain(reply);
    } else if (!this.#presenter) {
      this.#connection.receive(reply);
      if (this.#connection.isWaiting && !reply.download) return;
      if (isAdmitted && !lectureHoldings().keptLecture) this.#show(reply);
      else this.#connection.request([]);
    }
  }

  /** @param {Reply} reply */
  #show(reply) {
    const { lectures, download } = reply;
    if (!lectures) return;
    this.#colours = lectures.colours;
    this.setTheme(this.#theme);
    this.#dialogs.receive(reply);
    // A host may deliver a reply twice.
    if (download && download.id !== this.#savedFile) save(download);
    this.#savedFile = download?.id ?? this.#savedFile;
    if (lectures.stops) return void this.#present(lectures.html, lectures.stops);

    this.#lecture = null;
    this.#address.presenting = false;
    this.#address.moveTo({});
    setShowing("both");
    if (!this.#list.element.isConnected) this.#root.replaceChildren(this.#list.element);
    this.#list.show(lectures.html);
    this.#root.toggleAttribute("data-live", true);
  }

  /**
   * @param {string} html
   * @param {StopOutline[]} stops
   */
  async #present(html, stops) {
    const [Lab, Lesson] = await this.#players;
    if (!this.#lecture || this.#presenter || this.#listeners.signal.aborted) return;
    this.#connection.close();
    this.#address.presenting = true;
    this.#screen.innerHTML = html;
    this.#root.replaceChildren(this.#screen);
    const page = { address: this.#address, send: this.#send, leave: () => this.#ask(null) };
    this.#presenter = new Presenter(this.#screen, { ...this.#lecture, stops }, page, {
      Lab,
      Lesson,
      Plotly: this.#Plotly,
    });
    this.#presenter.stages.setTheme(this.#theme);
  }

  destroy() {
    this.#listeners.abort();
    this.#presenter?.close();
    if (this.#lecture) this.#address.presenting = false;
    this.#address.close();
    this.#connection.close();
    this.#dialogs.close();
  }
}
