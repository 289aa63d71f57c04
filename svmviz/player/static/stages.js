/**
 * The players of a lecture's stops. The next and the last stop are drawn out of sight, so that a click has only
 * to uncover one. A stop that is left is thrown away, and so is as it was saved when it comes again.
 */

import { create } from "./controls.js";
import { show as setShowing } from "./showing.js";
import { StopRequests } from "./stop-requests.js";

/** @import { ComponentClass, StopComponent } from "./component.js" */
/** @import { Reply, Request, StopOutline } from "./protocol.js" */

/** @typedef {{id: string, index: number, root: HTMLElement, player: StopComponent}} Stage */

const REST = 150; // ms before a neighbour is made ready, which would hold up the painting of this stop

/** @param {StopOutline} stop */
export const lastClick = ({ lines, places }) => Math.max(lines.length, places.length, 1) - 1;

/**
 * A page has one player and one plane, as far as those who look for them can tell.
 * @param {HTMLElement} root
 * @param {boolean} isInSight
 */
function setInSight(root, isInSight) {
  root.inert = !isInSight;
  root.toggleAttribute("data-svmviz-player", isInSight);
  root.querySelector('[data-ref="surface"]')?.toggleAttribute("data-svmviz-plane", isInSight);
}

export class Stages {
  /** @type {Stage | undefined} */
  #shown;
  /** @type {Stage | undefined} the same, once it has been drawn */
  #wanted;
  /** @type {Stage[]} out of sight, and untouched */
  #ready = [];
  #theme = "light";
  #timer = 0;
  #frame = 0;
  #element;
  #stops;
  #make;
  #requests;
  #uncovered;

  /**
   * @param {HTMLElement} element
   * @param {StopOutline[]} stops
   * @param {{Lab: ComponentClass, Lesson: ComponentClass, Plotly: unknown}} make
   * @param {(request: Request) => void} send
   * @param {() => void} uncovered
   */
  constructor(element, stops, make, send, uncovered) {
    this.#element = element;
    this.#stops = stops;
    this.#make = make;
    this.#requests = new StopRequests(send);
    this.#uncovered = uncovered;
  }

  get isSettled() {
    return this.#shown === this.#wanted;
  }

  get #all() {
    return [...new Set([this.#shown, this.#wanted, ...this.#ready])].filter((stage) => stage !== undefined);
  }

  /**
   * What is on screen stays there until this is drawn.
   * @param {number} index
   * @param {number} click
   * @param {boolean} isAfresh whether to undo the presenter's changes, if it is on show
   */
  show(index, click, isAfresh = false) {
    const wanted = this.#wanted;
    if (wanted?.index === index && !isAfresh && wanted.player.showClick(click)) return;
    const ready = this.#ready.find((stage) => stage.index === index);
    this.#keep((stage) => stage === this.#shown || stage === ready);
    this.#ready = [];
    this.#wanted = ready ?? this.#stage(index, click);
    this.#requests.urgent = this.#wanted.id;
    ready?.player.showClick(click);
    this.#uncoverWhenDrawn();
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#requests.answered(reply.id);
    const stage = this.#all.find(({ id }) => id === reply.stop);
    stage?.player.receive(reply);
    if (stage?.root.inert) setInSight(stage.root, false);
    this.#requests.sendNext();
  }

  /** @param {Reply} reply which was of no use */
  askAgain(reply) {
    this.#requests.answered(reply.id);
    this.ask();
  }

  ask() {
    for (const { player } of this.#all) player.ask();
  }

  /** @param {string} theme */
  setTheme(theme) {
    this.#theme = theme;
    for (const { player } of this.#all) player.setTheme(theme);
  }

  close() {
    this.#keep(() => false);
  }

  /** @param {(stage: Stage) => boolean} stays */
  #keep(stays) {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    for (const stage of this.#all) if (!stays(stage)) this.#discard(stage);
  }

  /** @param {Stage} stage */
  #discard({ id, root, player }) {
    player.destroy();
    root.remove();
    this.#requests.forget(id);
  }

  /**
   * @param {number} index
   * @param {number} click
   * @returns {Stage}
   */
  #stage(index, click) {
    const [stop, id] = [this.#stops[index], `${Date.now()} ${Math.random()}`];
    const { Lab, Lesson, Plotly } = this.#make;
    const root = this.#element.appendChild(create("div", {}));
    /** @param {Request} request */
    const send = (request) => this.#requests.add(id, { ...request, stop: { id, index } });
    const player = /** @type {StopComponent} */ (new (stop.part ? Lesson : Lab)(root, Plotly, send, {}));
    setInSight(root, false);
    player.takeStop(stop, click);
    player.setTheme(this.#theme);
    queueMicrotask(() => player.ask()); // once the caller has said which stop is urgent
    return { id, index, root, player };
  }

  #uncoverWhenDrawn() {
    const [left, stage] = [this.#shown, this.#wanted];
    if (!stage?.player.isDrawn) {
      this.#frame = requestAnimationFrame(() => this.#uncoverWhenDrawn());
      return;
    }
    this.#element.querySelector(".sv-loading")?.remove();
    if (left) this.#discard(left);
    this.#shown = stage;
    setShowing(this.#stops[stage.index].onShow.showing);
    setInSight(stage.root, true);
    stage.root.focus({ preventScroll: true });
    if (stage.root.getBoundingClientRect().top < 0) stage.root.scrollIntoView();
    this.#uncovered();
    this.#prepare([stage.index + 1, stage.index - 1].filter((index) => index in this.#stops));
  }

  /** @param {number[]} indices to make ready, one after another */
  #prepare([index, ...later]) {
    if (index === undefined) return;
    this.#timer = setTimeout(() => {
      if (this.#ready.some(({ player }) => !player.isDrawn)) return this.#prepare([index, ...later]);
      const isBehind = index < (this.#shown?.index ?? 0);
      this.#ready.push(this.#stage(index, isBehind ? lastClick(this.#stops[index]) : 0));
      this.#prepare(later);
    }, REST);
  }
}
