/** Keeps the visitor's lecture in the making, for all of this browser's tabs. Python reads and writes its text. */

/** @import { KeptLecture, LectureNews, Request } from "./protocol.js" */

export const LECTURE_KEY = "svmviz.lecture";

/** Python is not sent it until it is needed, since it may be large. */
let isNeeded = false;
/** @type {string | null} the text that Python has, or is about to */
let known = null;
/** @type {KeptLecture | null} until Python has heard it */
let offer = null;
let version = 0;
/** @type {string | null} where storage is blocked or full, it lasts for the visit */
let unstored = null;

export const isLectureKept = () => unstored === null;

export function needLecture() {
  isNeeded = true;
}

function read() {
  try {
    return unstored ?? localStorage.getItem(LECTURE_KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} text */
function write(text) {
  try {
    localStorage.setItem(LECTURE_KEY, text);
    unstored = null;
  } catch {
    unstored = text;
  }
}

/** @returns {Request} */
export function lectureHoldings() {
  const text = isNeeded ? read() : known;
  if (text !== null && text !== known) {
    known = text;
    offer = { id: `${Date.now()} ${Math.random()}`, text };
  }
  return { keptLecture: offer, lectureVersion: version };
}

/**
 * @param {LectureNews} news
 * @param {boolean} isNewVisit which has heard nothing from earlier requests
 */
export function admitLecture(news, isNewVisit) {
  if (isNewVisit) version = 0;
  if (offer && news.heard === offer.id) offer = null;
  else if (isNewVisit) known = null;
  if (news.text === null || news.version <= version) return;
  write(news.text);
  [known, version, offer] = [news.text, news.version, null];
}
