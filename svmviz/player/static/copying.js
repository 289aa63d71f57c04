/** The button that copies Share's link. Streamlit's own works only on HTTPS and on localhost. */

const SHOWN_LINK = ".st-key-share_link code";

/**
 * The way that needs no permission. Should it fail too, the link is left selected.
 * @param {string} link
 * @returns {boolean} whether it was copied
 */
function copyBySelecting(link) {
  const shown = document.querySelector(SHOWN_LINK);
  if (shown) getSelection()?.selectAllChildren(shown);
  /** @param {ClipboardEvent} event */
  const asPlainText = (event) => {
    event.clipboardData?.setData("text/plain", link);
    event.preventDefault();
  };
  document.addEventListener("copy", asPlainText);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", asPlainText);
  return isCopied;
}

/**
 * @param {string} link
 * @returns {Promise<boolean>} whether it was copied
 */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    // Plain http has no `navigator.clipboard`, and another site's frame may forbid it.
    return copyBySelecting(link);
  }
}

/** @param {{parentElement: HTMLElement, data: {link: string, label: string, copied: string, refused: string}}} component */
export default function render({ parentElement, data }) {
  const button = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  const outcome = /** @type {HTMLOutputElement} */ (parentElement.querySelector("output"));
  if (button.value !== data.link) outcome.textContent = "";
  Object.assign(button, { value: data.link, textContent: data.label });
  button.onclick = async () => {
    outcome.textContent = (await copy(data.link)) ? data.copied : data.refused;
  };
}
