"""The static site, against a page that only starts Pyodide and imports NumPy, and against the app.

python -m benchmarks.site [BUILT_SITE]
"""

import gzip
import html
import json
import shutil
import sys
import tarfile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.lab import edit_to_paint, open_moons
from svmviz.hosts.browser.building import downloads
from svmviz.hosts.browser.building.caching import cache
from svmviz.hosts.browser.building.site import build
from tests.harness import PATIENCE, PROJECTOR, eventually, launch_browser, serving, serving_files

ROUNDS, EDITS = 5, 15
PAGES = ("peer/", "site/lab/", "site/margin/", "site/smo/")
PEER_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => reached("editable");
</script>"""
PEER_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("WHEEL", location).href] });
pyodide.runPython("import numpy");
postMessage("ready");"""
# A time is that of the end of the browser's frame in which the change is painted.
TIMING = """<script>
const times = {};
function reached(name) {
  times[name] = performance.now();
  if (Object.values(times).every(Boolean) && times.editable) document.title = JSON.stringify(times);
}
new MutationObserver(() => {
  const player = document.querySelector("[data-svmviz-player][data-status]");
  const picture = player?.querySelector(".scatterlayer .point");
  const seen = { picture, editable: player?.hasAttribute("data-live") };
  for (const name of Object.keys(seen).filter((name) => seen[name] && !(name in times))) {
    times[name] = 0;
    requestAnimationFrame(() => setTimeout(() => reached(name)));
  }
}).observe(document, { subtree: true, attributeFilter: ["data-live", "aria-busy"] });
</script>"""


def write_peer(folder: Path) -> None:
    list(downloads.download_all())
    wheel = next(name for name in downloads.HASHES if name.startswith("numpy"))
    with tarfile.open(cache() / next(iter(downloads.PINS["npm"]))) as archive:
        archive.extractall(folder, filter="data")
    shutil.copy(cache() / wheel, folder)
    (folder / "index.html").write_text(PEER_PAGE)
    (folder / "worker.js").write_text(PEER_WORKER.replace("WHEEL", wheel))


def add_timing(root: Path) -> None:
    for page in PAGES:
        path = root / page / "index.html"
        path.write_bytes(path.read_bytes().replace(b"<script", f"{TIMING}<script".encode(), 1))


def first_visit(playwright, address: str) -> dict[str, float]:
    """In a new browser, so that nothing is cached, and in a tab that Playwright leaves alone.

    In a tab that is inspected, Chromium parses plotly.js three more times for a stack trace.
    """
    with launch_browser(playwright) as browser:
        session = browser.new_browser_cdp_session()
        tab = session.send("Target.createTarget", {"url": address, "newWindow": True, **PROJECTOR})

        def title() -> str:
            return html.unescape(session.send("Target.getTargetInfo", tab)["targetInfo"]["title"])

        eventually(lambda: title().startswith("{"))
        return json.loads(title())


def megabytes(playwright, root: Path, address: str) -> float:
    """Of the files that are fetched until the page can be edited."""
    with launch_browser(playwright) as browser:
        page, paths = browser.new_page(viewport=PROJECTOR, service_workers="block"), set[Path]()
        page.on("request", lambda request: paths.add(root / request.url.split("/", 3)[3]))
        page.goto(address)
        page.wait_for_function("times.editable > 0", timeout=PATIENCE)
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files if path.exists()) / 1e6


def report_visits(playwright, root: Path, address: str) -> None:
    add_timing(root)
    rounds = [
        {page: first_visit(playwright, f"{address}/{page}") for page in PAGES}
        for _ in range(ROUNDS)
    ]
    sizes = {page: megabytes(playwright, root, f"{address}/{page}") for page in PAGES}

    def seconds(page: str, name: str) -> float:
        return median(each[page][name] for each in rounds) / 1000

    peer = seconds("peer/", "editable")
    print("| Page | First picture | Ratio | Editable | Ratio | MB |\n|---|--:|--:|--:|--:|--:|")
    print(f"| peer | | | {peer:.2f} s | | {sizes['peer/']:.2f} |")
    for page in PAGES[1:]:
        times = [seconds(page, name) for name in ("picture", "editable")]
        cells = " | ".join(f"{time:.2f} s | {time / peer:.2f}" for time in times)
        print(f"| {page} | {cells} | {sizes[page]:.2f} |")


def report_edits(playwright, site: str) -> None:
    print("\n| Edit to repainted solution | Site | App | Ratio |\n|---|--:|--:|--:|")
    with serving() as app:
        for points in (40, 200):
            browsers = [launch_browser(playwright) for _ in range(2)]
            labs = [
                open_moons(browser.new_page(viewport=PROJECTOR), address, points, 5, 0.2)
                for browser, address in zip(browsers, (f"{site}/site/lab", app), strict=True)
            ]
            for layout in ("summary", "working"):
                for lab in labs if layout == "working" else ():
                    lab.button("Show the working").click()
                turns = [[edit_to_paint(lab, []) for lab in labs] for _ in range(EDITS)]
                ours, theirs = map(median, zip(*turns, strict=True))
                cells = f"{ours:.0f} ms | {theirs:.0f} ms | {ours / theirs:.2f}"
                print(f"| {points} points, with the {layout} | {cells} |")
            for browser in browsers:
                browser.close()


def main(built: str | None = None) -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        shutil.copytree(built, root / "site") if built else build(root / "site")
        write_peer(root / "peer")
        with serving_files(root) as address:
            report_visits(playwright, root, address)
            report_edits(playwright, address)


if __name__ == "__main__":
    main(*sys.argv[1:])
