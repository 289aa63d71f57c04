/**
 * What this browser remembers of the course: the reader's place, finished parts, answers and score.
 * Each has a key of its own, so that two tabs never overwrite each other's.
 */

const PREFIX = "svmviz.course.";

/** @type {Record<string, string>} it lasts for the visit where storage is blocked */
const fallback = {};

function storage() {
  try {
    return /** @type {Record<string, string>} */ (/** @type {unknown} */ (window.localStorage ?? fallback));
  } catch {
    return fallback;
  }
}

/** @param {string} name */
const read = (name) => storage()[PREFIX + name] ?? fallback[PREFIX + name] ?? "";

/**
 * @param {string} name
 * @param {string} value
 */
function write(name, value) {
  try {
    storage()[PREFIX + name] = value;
  } catch {
    fallback[PREFIX + name] = value; // it is full
  }
}

/** @param {string} part a lesson's name and a part's, with a space between */
export const finish = (part) => write(`finished ${part}`, "true");

/**
 * @param {string} part
 * @param {string} [line]
 */
export const keepPlace = (part, line = "") => write("place", `${part} ${line}`);

/**
 * Opens the answers that were chosen before, and keeps those that are chosen now.
 * @param {string} part
 * @param {HTMLElement[]} lines
 */
export function keepAnswers(part, lines) {
  for (const line of lines) {
    const [name, answers] = [`answers ${part} ${line.dataset.line}`, [...line.querySelectorAll("details")]];
    const chosen = read(name).split(" ");
    answers.forEach((answer, index) => {
      answer.open = chosen.includes(String(index));
      answer.ontoggle = () => write(name, answers.flatMap((each, n) => (each.open ? [n] : [])).join(" "));
    });
  }
}

/**
 * A problem counts once, as it was first solved. Help is remembered, so that a new tab does not undo it.
 * @param {string} kind
 * @param {string} code
 */
export function keepSolved(kind, code) {
  const name = `problem ${kind} ${code}`;
  write(name, ["helped", "solved"].includes(read(name)) ? "solved" : "unaided");
}

/**
 * @param {string} kind
 * @param {string} code
 */
export function keepHelped(kind, code) {
  if (!read(`problem ${kind} ${code}`)) write(`problem ${kind} ${code}`, "helped");
}

/**
 * @param {Element} place with a <b> for the problems solved, and one for those solved without help
 * @param {string} kind
 * @returns {number} how many are solved
 */
export function showScore(place, kind) {
  const names = new Set([storage(), fallback].flatMap(Object.keys));
  const ofKind = [...names].filter((name) => name.startsWith(`${PREFIX}problem ${kind} `));
  const solved = ofKind.map((name) => read(name.slice(PREFIX.length))).filter((outcome) => outcome !== "helped");
  const [all, unaided] = place.querySelectorAll("b");
  all.textContent = String(solved.length);
  unaided.textContent = String(solved.filter((outcome) => outcome === "unaided").length);
  return solved.length;
}

/**
 * Ticks the finished parts, and on the front page shows the score and offers the way back.
 * @param {HTMLElement} root
 */
export function showProgress(root) {
  const parts = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-progress]")]);
  for (const part of parts) part.toggleAttribute("data-finished", Boolean(read(`finished ${part.dataset.progress}`)));
  for (const score of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-score]"))) {
    score.hidden = showScore(score, score.dataset.score ?? "") === 0;
  }

  const [resume, forget] = [root.querySelector("[data-resume]"), root.querySelector("[data-forget]")];
  if (!(resume instanceof HTMLElement && resume.lastElementChild && forget instanceof HTMLElement)) return;
  const [lesson, part, line] = read("place").split(" ");
  const link = parts.find(({ dataset }) => dataset.progress === `${lesson} ${part}`);
  resume.hidden = !link;
  resume.setAttribute("href", `${lesson}?${new URLSearchParams({ part, ...(line && { line }) })}`);
  const title = link?.closest("section")?.querySelector("h3")?.textContent;
  resume.lastElementChild.textContent = `${title} → ${link?.textContent}`;
  forget.onclick = () => {
    for (const kept of [storage(), fallback]) {
      for (const name of Object.keys(kept)) if (name.startsWith(PREFIX)) delete kept[name];
    }
    showProgress(root);
  };
}
