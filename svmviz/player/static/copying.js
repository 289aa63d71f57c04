/** Copies to the clipboard, also on plain http and in another site's frame. */

/**
 * The way that needs no permission. Should it fail too, the text is left selected.
 * @param {HTMLElement} element
 * @returns {boolean} whether it was copied
 */
function copyBySelecting(element) {
  getSelection()?.selectAllChildren(element);
  /** @param {ClipboardEvent} event */
  const asPlainText = (event) => {
    event.clipboardData?.setData("text/plain", element.textContent);
    event.preventDefault();
  };
  document.addEventListener("copy", asPlainText);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", asPlainText);
  return isCopied;
}

/**
 * @param {HTMLElement} element
 * @returns {Promise<boolean>} whether its text was copied
 */
export async function copy(element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    // Plain http has no `navigator.clipboard`, and another site's frame may forbid it.
    return copyBySelecting(element);
  }
}
