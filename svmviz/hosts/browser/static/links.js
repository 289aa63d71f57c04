/** The links between the site's pages. */

import { destinationOf } from "../../../player/static/address.js";
import { currentPage, pathOf, START } from "./config.js";

/**
 * The link to one of the site's pages that an event is about, now with its true address.
 * The player writes links as the app has them, and the menu's depend on the page's depth.
 * @param {Event} event
 */
function linkOf({ target }) {
  const anchor = target instanceof Element && target.closest("a[href]:not([data-file])");
  if (!(anchor instanceof HTMLAnchorElement) || anchor.origin !== location.origin || anchor.download) return null;
  if (anchor.dataset.carrying === anchor.href) return null; // address.js has readied it for another tab
  const { page, query } = destinationOf(anchor);
  const destination = anchor.dataset.page ?? page;
  anchor.setAttribute("href", `${currentPage() === START ? "./" : "../"}${pathOf(destination)}${anchor.search}`);
  return { page: destination, query };
}

/** @param {(page: string, query: Record<string, string>) => void} follow in place of loading the page */
export function onLinks(follow) {
  for (const name of ["pointerover", "pointerdown", "focusin"]) addEventListener(name, linkOf, { capture: true });
  addEventListener("click", (event) => {
    const link = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) && linkOf(event);
    if (!link) return;
    event.preventDefault();
    follow(link.page, link.query);
  });
}
