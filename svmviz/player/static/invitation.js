/** The note under Train's working, such as what an edge case shows. It is made only where it is true. */

/** @import { Invitation as Described } from "./protocol.js" */

export class Invitation {
  /** @type {Described | null} */
  #described = null;
  #words = "";
  #refs;

  /**
   * @param {Record<string, HTMLElement>} refs
   * @param {(frame: number) => void} goTo
   */
  constructor(refs, goTo) {
    this.#refs = refs;
    refs.invitationStep.onclick = () => goTo(this.#described?.frames?.[0] ?? 0);
  }

  /** Whether it is about the working, which must then be on show. */
  get isAboutTheWorking() {
    return Boolean(this.#described?.frames);
  }

  /** @param {Described | null} described */
  accept(described) {
    const { offer, invitationBack, forget } = this.#refs;
    this.#described = described;
    if (!described) return;
    offer.hidden = true;
    forget.hidden = !described.forgets;
    invitationBack.hidden = !described.link;
    invitationBack.setAttribute("href", described.link?.[0] ?? "");
    if (invitationBack.innerHTML !== described.link?.[1]) invitationBack.innerHTML = described.link?.[1] ?? "";
  }

  /** @param {number} [frame] on show */
  show(frame = -1) {
    const { story, invitation, invitationWords, invitationStep } = this.#refs;
    const frames = this.#described?.frames;
    const isTrue = !frames || (frames[0] <= frame && frame <= frames[1]);
    const words = (isTrue ? this.#described?.words : this.#described?.elsewhere) ?? "";
    invitation.toggleAttribute("hidden", !words);
    invitationStep.toggleAttribute("hidden", isTrue);
    invitation.classList.toggle("sv-stays", Boolean(frames));
    story.classList.toggle("sv-has-invitation", Boolean(frames && words));
    if (words !== this.#words) invitationWords.innerHTML = this.#words = words;
  }
}
