"""Puts the site's files together.

Besides the pages there are two folders, each with a digest of its contents in its name. The large
one, `runtime`, has other people's code, so a browser keeps it when only `app` has changed.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

from svmviz.content import LANGUAGES
from svmviz.errors import Message
from svmviz.figures.theme import THEMES
from svmviz.hosts.browser.building import bundles, downloads
from svmviz.hosts.browser.building.articles import NOTICES, article
from svmviz.hosts.browser.building.bundles import PACKAGE
from svmviz.hosts.browser.building.caching import Files, digest
from svmviz.hosts.browser.building.folder import check_folder, write_folder
from svmviz.hosts.browser.building.math_font import small_math_font
from svmviz.hosts.browser.building.notices import site_notices
from svmviz.hosts.browser.building.pages import (
    FONTS,
    PRERENDERED,
    WITH_A_PLAYER,
    folder_of,
    page_html,
)
from svmviz.hosts.browser.building.prerendering import prerendered
from svmviz.hosts.browser.building.publishing import published_files
from svmviz.player.files import STYLES, font_faces, fonts, modules_of, plotly_script
from svmviz.player.protocol import packed
from svmviz.session.pages import PAGES

STATIC = Path(__file__).parents[1] / "static"
PLAYER = PACKAGE / "player" / "static"
STEPS = len(downloads.HASHES) + 2 + len(PAGES)

Progress = Callable[[Message], object]  # is told of each step as it begins


def build(
    folder: Path, progress: Progress = lambda doing: None, lectures: Sequence[Path] = ()
) -> int:
    """Returns the site's size in bytes."""
    check_folder(folder)
    published = published_files(lectures)
    for file in downloads.download_all():
        progress(Message("site.fetching", name=downloads.name_and_version(file)[0]))
    progress(Message("site.compiling", name="Python"))
    runtime = bundles.runtime_files() | {"plotly.js": plotly_script().encode()}
    runtime |= {FONTS[name]: path.read_bytes() for name, path in fonts().items()}
    runtime[FONTS["math"]] = small_math_font()
    progress(Message("site.compiling", name="svmviz"))
    files = _site(runtime, bundles.own_bundle(published), progress)
    write_folder(folder, files)
    return sum(map(len, files.values()))


def _site(runtime: Files, own_bundle: bytes, progress: Progress) -> Files:
    runtime_name = f"runtime-{digest(runtime)}"
    scripts = [
        STATIC / "main.js",
        *(PLAYER / f"{name}.js" for name in ("player", "lesson", "page")),
    ]
    modules = _by_path([module for script in scripts for module in modules_of(script)])
    app = modules | _by_path([STATIC / "worker.js", *modules_of(PLAYER / "lectures.js")]) | {
        "svmviz.bin": own_bundle,
        "site.css": _styles(f"../{runtime_name}/").encode(),
        "icon.svg": (PLAYER / "icon.svg").read_bytes(),
    }  # fmt: skip
    before_python: Files = {}  # of no use offline, where Python is at hand
    for page in PAGES:
        progress(Message("site.rendering", name=page))
        for language in LANGUAGES:
            if page not in WITH_A_PLAYER:
                app[f"{language}/{page}.json"] = packed(article(page, language))
            for name, reply in (prerendered(page, language) if page in PRERENDERED else {}).items():
                is_kept = name in ("empty", "scene")
                (app if is_kept else before_python)[f"{language}/{page}/{name}.json"] = reply

    app_name = f"app-{digest(app | before_python)}"
    kept = _within(app_name, app) | _within(runtime_name, runtime)
    pages = {
        f"{folder_of(page)}index.html": page_html(page, app_name, runtime_name, modules).encode()
        for page in PAGES
    }
    listed = {"version": digest(pages), "pages": [*map(folder_of, PAGES)], "files": [*kept]}
    worker = f"const KEPT = {json.dumps(listed)};\n".encode()
    return kept | _within(app_name, before_python) | pages | {
        "service-worker.js": worker + (STATIC / "service-worker.js").read_bytes(),
        NOTICES: site_notices().encode(),
        ".nojekyll": b"",  # or GitHub Pages would process the files
    }  # fmt: skip


def _by_path(paths: list[Path]) -> Files:
    return {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}


def _within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _styles(fonts_folder: str) -> str:
    light, dark = (
        f"color-scheme: {name}; "
        + " ".join(f"--sv-{role}: {colour};" for role, colour in asdict(THEMES[name]).items())
        for name in ("light", "dark")
    )
    return "\n".join(
        [
            font_faces(lambda name, _: fonts_folder + FONTS[name]),
            f':root {{ {light} }}\n:root[data-theme="dark"] {{ {dark} }}',
            f"@media (prefers-color-scheme: dark) {{ :root:not([data-theme]) {{ {dark} }} }}",
            *(path.read_text(encoding="utf-8") for path in [*STYLES, STATIC / "site.css"]),
        ]
    )
