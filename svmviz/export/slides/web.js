/** Steps through a deck's pages. The address's hash is the page's number, then the clicks made on it: #7.2 */

export {}; // it is a module, whose names are its own

const SWIPE = 40; // px
const POINTING = 2000; // ms for which a move of the pointer shows the buttons

/**
 * @param {string} selector
 * @param {ParentNode} parent
 */
const all = (selector, parent = document) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

const [main] = all("main");
const [notes] = all("aside");
const pages = all(".page");
/** @type {Map<string, string>} */
const clipAddresses = new Map();
let place = { page: -1, click: 0 };

/** @param {number} page */
const lastClick = (page) => Number(pages[page].dataset.clicks);

/**
 * Safari cannot seek in a video at a data: address.
 * @param {string} name
 */
function clipAddress(name) {
  if (!clipAddresses.has(name)) {
    const bytes = Uint8Array.from(atob(all(`#${name}`)[0].textContent ?? ""), (each) => each.charCodeAt(0));
    clipAddresses.set(name, URL.createObjectURL(new Blob([bytes], { type: "video/mp4" })));
  }
  return clipAddresses.get(name);
}

/** @param {HTMLElement} figure */
function play(figure) {
  const src = clipAddress(figure.dataset.clip ?? "");
  const video = Object.assign(document.createElement("video"), { src, muted: true, playsInline: true, autoplay: true });
  video.style.opacity = "0"; // the still picture shows until there is a frame
  video.addEventListener("loadeddata", () => video.style.removeProperty("opacity"));
  figure.querySelector("video")?.remove();
  figure.append(video);
}

/**
 * A picture is in the document only while it is on show, since pages share it and its ids.
 * @param {HTMLElement} page
 */
function turnTo(page) {
  for (const figure of all(".page:not([hidden]) .figure")) figure.replaceChildren();
  for (const each of pages) each.hidden = each !== page;
  for (const figure of all(".figure", page)) {
    const [picture] = /** @type {HTMLTemplateElement[]} */ (all(`#${figure.dataset.picture}`));
    figure.append(picture.content.cloneNode(true));
  }
  notes.replaceChildren(...all(".notes > *", page).map((paragraph) => paragraph.cloneNode(true)));
  notes.scrollTop = 0;
}

/**
 * @param {number} index of the page
 * @param {number} click
 */
function show(index, click) {
  const [page, isNew] = [pages[index], index !== place.page];
  if (isNew) turnTo(page);
  for (const block of all("[data-click]", page)) block.classList.toggle("waiting", Number(block.dataset.click) > click);
  for (const figure of all("[data-plays-at]", page)) {
    if (!isNew && Number(figure.dataset.playsAt) === click) play(figure);
    else figure.querySelector("video")?.remove();
  }
  const news = isNew ? [page.ariaLabel] : all(`[data-click="${click}"]`, page).map((block) => block.textContent);
  all('[role="status"]')[0].textContent = news.join(" ");
  place = { page: index, click };
  history.replaceState(null, "", `#${index + 1}${click ? `.${click}` : ""}`);
}

function followAddress() {
  const [, number = 1, click = 0] = /^#(\d+)(?:\.(\d+))?$/.exec(location.hash) ?? [];
  const page = Math.max(0, Math.min(Number(number), pages.length) - 1);
  show(page, Math.min(Number(click), lastClick(page)));
}

/** @type {Record<string, () => void>} */
const actions = {
  forward() {
    if (place.click < lastClick(place.page)) show(place.page, place.click + 1);
    else if (place.page + 1 < pages.length) show(place.page + 1, 0);
  },
  back() {
    if (place.click) show(place.page, place.click - 1);
    else if (place.page) show(place.page - 1, lastClick(place.page - 1));
  },
  first: () => show(0, 0),
  last: () => show(pages.length - 1, lastClick(pages.length - 1)),
  notes() {
    notes.hidden = !notes.hidden;
    all('[data-does="notes"]')[0].ariaPressed = String(!notes.hidden);
  },
  fullScreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
};

/** @type {Record<string, string>} */
const KEYS = {
  pagedown: "forward",
  arrowright: "forward",
  arrowdown: "forward",
  " ": "forward",
  enter: "forward",
  pageup: "back",
  arrowleft: "back",
  arrowup: "back",
  backspace: "back",
  home: "first",
  end: "last",
  n: "notes",
  f: "fullScreen",
  f5: "fullScreen", // a clicker's own button for starting the show
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const pressesButton = event.target instanceof HTMLButtonElement && [" ", "enter"].includes(key);
  const scrollsNotes = event.target === notes && ["arrowup", "arrowdown"].includes(key);
  if (!(key in KEYS) || event.ctrlKey || event.metaKey || event.altKey || pressesButton || scrollsNotes) return;
  event.preventDefault();
  actions[key === " " && event.shiftKey ? "back" : KEYS[key]]();
});

for (const button of all("[data-does]")) {
  button.addEventListener("mousedown", (event) => event.preventDefault()); // or Space would press it again
  button.addEventListener("click", () => actions[button.dataset.does ?? ""]());
}

let pressedAt = { x: 0, y: 0 };
main.addEventListener("pointerdown", ({ x, y }) => {
  pressedAt = { x, y };
});
main.addEventListener("pointerup", ({ x, y, button, pointerType, target }) => {
  const [across, down] = [x - pressedAt.x, y - pressedAt.y];
  const pressed = /** @type {Element} */ (target);
  const clip = /** @type {HTMLElement | null} */ (pressed.closest("[data-clip]"));
  if (button || pressed.closest("nav")) return;
  if (Math.hypot(across, down) >= SWIPE) {
    if (pointerType !== "mouse" && Math.abs(across) > Math.abs(down)) actions[across < 0 ? "forward" : "back"]();
  } else if (clip) play(clip);
  else actions[x < innerWidth / 5 ? "back" : "forward"]();
});
// Quick clicks would otherwise select a word, and then a paragraph.
main.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());

let resting = 0;
main.addEventListener("pointermove", () => {
  main.classList.add("pointing");
  clearTimeout(resting);
  resting = setTimeout(() => main.classList.remove("pointing"), POINTING);
});

addEventListener("hashchange", followAddress);
followAddress();
new ResizeObserver(() => {
  const { offsetWidth, offsetHeight } = pages[place.page];
  main.style.setProperty("--scale", String(Math.min(main.clientWidth / offsetWidth, main.clientHeight / offsetHeight)));
}).observe(main);
