/** The problem on a lesson's Check. Python marks it. What is typed is the player's, and no reply changes it. */

import { keepHelped, keepSolved, showScore } from "./progress.js";
import { TAB } from "./storage.js";

/** @import { Problem } from "./protocol.js" */

/**
 * The problems that were sent to be checked. One that comes back solved at another time, such as after
 * the progress was cleared, is not counted. It outlives a change of page.
 * @type {Set<string>}
 */
const sent = new Set();

export class ProblemForm {
  /** @type {Problem | null} */
  #problem = null;
  #refs;
  #form;
  #choice;
  #link;
  #isStop;
  #linked;
  #changed;
  /** @type {import("./storage.js").Choices} */
  #kept;

  /**
   * @param {Record<string, HTMLElement>} refs
   * @param {import("./connection.js").Connection} link
   * @param {{isStop: boolean, linked?: string, changed: () => void}} page `linked` is the code in its address
   */
  constructor(refs, link, { isStop, linked, changed }) {
    this.#refs = refs;
    this.#form = /** @type {HTMLFormElement} */ (refs.problem);
    this.#choice = /** @type {HTMLSelectElement} */ (refs.choice);
    this.#link = link;
    this.#isStop = isStop;
    this.#linked = linked;
    this.#changed = changed;
    this.#kept = isStop ? new Map() : TAB;
    refs.score.hidden = isStop;

    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#check(0);
    };
    refs.help.onclick = () => this.#check(this.#problem?.nextHelp?.[0] ?? 0);
    refs.another.onclick = () => {
      link.edit({ kind: "another_problem", code: this.#code, choice: this.#choice.value });
      changed();
    };
    refs.sheet.oninput = () => {
      this.#kept.set(`typed ${this.#code}`, JSON.stringify(this.#typed));
      this.#showVerdicts();
    };
    // Not every browser submits a form from a list or a radio button.
    refs.sheet.onkeydown = (event) => {
      const isChoice = event.target instanceof Element && event.target.matches('select, [type="radio"]');
      if (event.key !== "Enter" || !isChoice) return;
      event.preventDefault();
      this.#check(0);
    };
  }

  get #code() {
    return this.#problem?.code ?? "";
  }

  get #typed() {
    return Object.fromEntries([...new FormData(this.#form)].map(([name, words]) => [name, String(words)]));
  }

  /** @param {number} help */
  #check(help) {
    sent.add(this.#code);
    this.#link.edit({ kind: "answers", code: this.#code, answers: this.#typed, help });
    this.#changed();
  }

  /**
   * @param {Problem | null} problem
   * @param {string} lesson
   * @param {boolean} isLive or else it is the site's first problem, which must not stand in for another
   */
  show(problem, lesson, isLive) {
    const refs = this.#refs;
    const wanted = this.#linked ?? this.#kept.get(`problem ${lesson}`) ?? problem?.code;
    const isStandIn = problem !== null && !isLive && wanted !== problem.code;
    refs.problemOpening.hidden = !isStandIn;
    refs.problem.hidden = !problem || isStandIn;
    if (!problem || isStandIn) return;
    const isChecking = this.#link.pending.some(({ kind }) => kind === "answers");
    refs.checking.hidden = !isChecking;
    if (problem !== this.#problem) this.#take(problem, lesson);
    if (!isChecking && sent.delete(problem.code) && !this.#isStop) {
      if (problem.isSolved) keepSolved(problem.kind, problem.code);
      showScore(refs.score, problem.kind);
    }
  }

  /**
   * Its HTML is the project's own. Nothing from a user is in it.
   * @param {Problem} problem
   * @param {string} lesson
   */
  #take(problem, lesson) {
    const [refs, before] = [this.#refs, this.#problem];
    this.#problem = problem;
    this.#kept.set(`problem ${lesson}`, problem.code);
    if (problem.code !== before?.code) this.#pose(problem, before !== null);
    refs.help.hidden = !problem.nextHelp;
    refs.help.textContent = problem.nextHelp?.[1] ?? "";
    refs.problem.toggleAttribute("data-solved", problem.isSolved);
    this.#showVerdicts();
    if (problem.feedback !== before?.feedback) refs.feedback.innerHTML = problem.feedback;
    if (problem.solution !== before?.solution) refs.solution.innerHTML = problem.solution;
    if (problem.code === before?.code) {
      if (problem.solution && !before.solution && !problem.isSolved) refs.solution.scrollIntoView({ block: "nearest" });
      else if (problem.feedback !== before.feedback) refs.feedback.scrollIntoView({ block: "nearest" });
    }
    if (problem.wasHelped && !this.#isStop) keepHelped(problem.kind, problem.code);
    showScore(refs.score, problem.kind);
  }

  /**
   * @param {Problem} problem
   * @param {boolean} followsAnother
   */
  #pose({ code, title, sheet, answers, lab, choices, choice }, followsAnother) {
    const refs = this.#refs;
    refs.problem.dataset.problem = code;
    refs.problemTitle.textContent = title;
    refs.sheet.innerHTML = sheet;
    refs.problemToLab.hidden = !lab;
    refs.problemToLab.setAttribute("href", lab ?? "");
    this.#choice.replaceChildren(...choices.map(([value, words]) => new Option(words, value, false, value === choice)));
    this.#choice.hidden = choices.length === 0;

    const typed = JSON.parse(this.#kept.get(`typed ${code}`) ?? "null") ?? answers;
    for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (refs.sheet.querySelectorAll("[name]"))) {
      if (box.type === "radio") box.checked = box.value === typed[box.name];
      else box.value = typed[box.name] ?? "";
    }
    if (followsAnother) refs.problemTitle.scrollIntoView({ block: "nearest" });
  }

  /** A verdict is shown only beside the very words that it was given for. */
  #showVerdicts() {
    const typed = this.#typed;
    for (const field of /** @type {NodeListOf<HTMLElement>} */ (this.#form.querySelectorAll("[data-blank]"))) {
      const name = field.dataset.blank ?? "";
      const isCurrent = typed[name] === this.#problem?.answers[name];
      const [verdict, words] = (isCurrent && this.#problem?.verdicts[name]) || ["", ""];
      field.dataset.verdict = verdict;
      /** @type {Element} */ (field.lastElementChild).textContent = words;
    }
  }
}
