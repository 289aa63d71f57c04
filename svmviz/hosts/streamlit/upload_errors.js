/** Says why an upload failed. Python never hears of it, and Streamlit only hints at it in English. */

/** @typedef {"too_large" | "too_many" | "framed" | "cookie" | "proxy" | "unreachable" | "other"} Cause */

/**
 * @param {string} report Streamlit's own words
 * @returns {Cause}
 */
function causeOf(report) {
  if (report.includes("or smaller")) return "too_large";
  if (report.includes("Only one file")) return "too_many";
  if (/\b403\b/.test(report)) return window.top === window ? "cookie" : "framed";
  if (/\b413\b/.test(report)) return "proxy";
  return /network|fetch|connect/i.test(report) ? "unreachable" : "other";
}

/** @type {MutationObserver | undefined} */
let observer;

/**
 * shell.css shows the `data-error` that this gives an uploader.
 * @param {{data: Record<Cause, string>}} component
 */
export default function render({ data }) {
  const chips = document.getElementsByClassName("stFileChip");
  const explain = () => {
    for (const chip of chips) {
      const report = chip.querySelector('[role="alert"]')?.textContent?.replace(/^Error: /, "");
      if (!report) continue;
      const words = data[causeOf(report)].replace("{reason}", () => report);
      chip.closest('[data-testid="stFileUploaderDropzone"]')?.setAttribute("data-error", words);
    }
  };
  observer?.disconnect();
  observer = new MutationObserver(explain);
  observer.observe(document.body, { childList: true, subtree: true });
  explain();
}
