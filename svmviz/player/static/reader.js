/** The text of a lesson: it unfolds a line at a time, and carries the live values. */

import { named, showLines } from "./markup.js";
import { recalled, remember } from "./preferences.js";
import { finish, keepAnswers, keepPlace, showProgress } from "./progress.js";

/** How many lines of each part have been unfolded. It outlives a change of page. */
const unfolded = new Map();
const START = "start";
const MOVES = ["forward", "back"];

export class Reader {
  /**
   * @param {HTMLElement} root
   * @param {import("./address.js").Address} address
   * @param {(part: string) => void} openPart
   * @param {boolean} isStop of a lecture, which leaves the visitor's own place and progress alone
   */
  constructor(root, address, openPart, isStop) {
    Object.assign(this, { root, address, openPart, isStop });
    this.unfolded = isStop ? new Map() : unfolded;
    this.stage = null;
    this.lines = [];
    this.lineAskedFor = address.place ? address.place.line : address.arrival.line;
    const refs = (this.refs = named(root, "ref"));
    refs.forward.onclick = () => this.go("forward");
    refs.back.onclick = () => this.go("back");
    refs.allAtOnce.checked = !isStop && recalled("allAtOnce");
    refs.allAtOnce.onchange = () => {
      remember("allAtOnce", refs.allAtOnce.checked);
      this.unfold(this.count);
    };
  }

  get key() {
    return `${this.stage.lesson} ${this.stage.part}`;
  }

  get count() {
    return this.unfolded.get(this.key) ?? 1;
  }

  get isWhole() {
    return this.refs.allAtOnce.checked || this.count >= this.lines.length;
  }

  get lastLine() {
    return this.lines.findLast((line) => !line.hidden)?.dataset.line;
  }

  /** @param {number} direction */
  neighbour(direction) {
    const names = Object.keys(this.stage.parts);
    return names[names.indexOf(this.stage.part) + direction];
  }

  /** @param {string} move */
  knows(move) {
    return MOVES.includes(move);
  }

  /** @param {string} move on by a line, or past the last line to the next part; or back */
  go(move) {
    const direction = move === "forward" ? 1 : -1;
    if (direction > 0 && this.isWhole) finish(this.key);
    const staysHere = direction > 0 ? !this.isWhole : !this.refs.allAtOnce.checked && this.count > 1;
    if (staysHere) this.unfold(this.count + direction, this.lines[this.count + direction - 1]);
    else if (this.neighbour(direction)) this.openPart(this.neighbour(direction));
  }

  /** @param {number} direction */
  nudge(direction) {
    this.go(direction > 0 ? "forward" : "back");
  }

  toggle() {
    this.go("forward");
  }

  /**
   * @param {string} part another of this lesson
   * @param {string} [line]
   */
  visit(part, line) {
    this.lineAskedFor = line;
    if (part === this.stage.part) this.goToAskedLine();
    else this.openPart(part);
  }

  /** @param {object} stage */
  show(stage) {
    const { refs } = this;
    const isNewPart = stage.prose !== this.stage?.prose;
    this.stage = stage;
    if (isNewPart) this.setText();

    for (const slot of refs.prose.querySelectorAll("[data-word]")) slot.textContent = stage.words[slot.dataset.word] ?? "…";
    for (const slot of refs.prose.querySelectorAll("[data-value]")) {
      slot.textContent = slot.dataset.shows = stage.values[slot.dataset.value] ?? "";
    }
    for (const sign of refs.prose.querySelectorAll("[data-relation]")) {
      sign.classList.toggle("sv-broken", stage.broken.includes(sign.dataset.relation));
    }
    for (const slot of refs.prose.querySelectorAll("[data-insert]")) showLines(slot, stage.inserts[slot.dataset.insert] ?? []);

    this.root.toggleAttribute("data-hard-margin", Boolean(stage.plane?.isHardMargin));
    if (isNewPart) this.goToAskedLine();
    if (isNewPart && stage.lesson === START) this.welcome();
  }

  /** The `svmviz` command opens the front page, which is only for a first visit. */
  welcome() {
    if (!this.address.arrival.launched) return;
    delete this.address.arrival.launched;
    if (recalled("hasBeenLaunched")) this.root.querySelector('[data-door="lab"]').click();
    remember("hasBeenLaunched", true);
  }

  /** @param {string} [name] of the last line to show */
  unfoldTo(name) {
    const index = this.lines.findIndex((line) => line.dataset.line === name);
    if (index >= 0) this.unfold(index + 1, this.lines[index]);
  }

  goToAskedLine() {
    const { refs } = this;
    const asked = this.lines.findIndex((line) => line.dataset.line === this.lineAskedFor);
    this.lineAskedFor = null;
    const newest = refs.allAtOnce.checked || this.count === 1 ? undefined : this.lines[this.count - 1];
    this.unfold(Math.max(this.count, asked + 1), this.lines[asked] ?? newest);
  }

  /** The prose is the project's own HTML. Nothing from a user is in it. */
  setText() {
    const { refs, stage } = this;
    refs.title.textContent = stage.title;
    refs.partTitle.textContent = stage.parts[stage.part];
    refs.question.innerHTML = stage.question;
    refs.prose.innerHTML = stage.prose;
    refs.scroll.scrollTop = 0;
    this.lines = [...refs.prose.querySelectorAll("[data-line]")];
    this.root.dataset.lesson = stage.lesson;
    if (!this.isStop) keepAnswers(this.key, this.lines);
    if (stage.optional.includes(stage.part) && !this.isStop) {
      const names = Object.keys(stage.parts);
      const next = names.slice(names.indexOf(stage.part)).find((name) => !stage.optional.includes(name));
      refs.prose.prepend(refs.optionalNote.content.cloneNode(true));
      refs.prose.querySelector("button").onclick = () => this.openPart(next);
    }

    if (refs.parts.children.length === 0) {
      for (const [name, title] of Object.entries(stage.parts)) {
        const tab = Object.assign(document.createElement("button"), { value: name, textContent: title });
        tab.dataset.progress = `${stage.lesson} ${name}`;
        tab.toggleAttribute("data-optional", stage.optional.includes(name));
        tab.onclick = () => this.openPart(name);
        refs.parts.append(tab);
      }
    }
    for (const tab of refs.parts.children) tab.ariaPressed = String(tab.value === stage.part);
    refs.toLab.setAttribute("href", `./?lesson=${stage.lesson}`);
    if (stage.next) {
      refs.toNext.setAttribute("href", stage.next.address);
      refs.toNext.textContent = `${refs.toNext.dataset.words} ${stage.next.title}`;
    }
  }

  /**
   * @param {number} count
   * @param {HTMLElement} [current] the line to mark and bring into view
   */
  unfold(count, current) {
    const { refs, lines, stage } = this;
    this.unfolded.set(this.key, count);
    lines.forEach((line, index) => {
      line.hidden = !refs.allAtOnce.checked && index >= count;
      line.classList.toggle("sv-current", line === current);
    });
    const line = (current ?? lines[count - 1])?.dataset.line;
    this.address.moveTo(line && line !== lines[0].dataset.line ? { line } : {});
    if (stage.lesson !== START && !this.isStop) {
      keepPlace(this.key, line);
      if (count >= lines.length) finish(this.key);
    }
    if (!this.isStop) showProgress(this.root);
    const isEnd = this.isWhole && !this.neighbour(1);
    refs.progress.textContent = refs.allAtOnce.checked || isEnd ? "" : `${count} / ${lines.length}`;
    refs.forward.textContent = refs.forward.dataset[this.isWhole ? "part" : "line"];
    refs.forward.hidden = isEnd;
    refs.toLab.hidden = Boolean(this.neighbour(1));
    refs.toNext.hidden = !isEnd || !stage.next;
    refs.back.disabled = !this.neighbour(-1) && (refs.allAtOnce.checked || count === 1);
    // After the next frame, when the screen has its size.
    requestAnimationFrame(() => {
      // A stop that is out of sight must not scroll the page.
      if (!this.root.inert) current?.scrollIntoView({ block: "nearest" });
      else if (count > 1) refs.scroll.scrollTop = refs.scroll.scrollHeight;
    });
  }
}
