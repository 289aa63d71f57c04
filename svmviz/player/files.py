"""Where the player's code, styles and fonts are."""

import os
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from string import Template

STATIC = Path(__file__).parent / "static"
_STYLES = (
    "player",
    "lesson",
    "course",
    "problem",
    "lab",
    "modes",
    "export",
    "paper",
    "drive",
    "settings",
    "dialog",
    "lecture",
    "saving",
    "copying",
    "present",
    "print",
)
STYLES = [STATIC / f"{name}.css" for name in _STYLES]


def _package_folder(package: str) -> Path:
    spec = find_spec(package)  # importing ziamath would take a third of a second
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


def plotly_js() -> Path:
    return _package_folder("plotly") / "package_data" / "plotly.min.js"


def plotly_script() -> str:
    """With its two outer functions in brackets, which has a browser compile them as they download.

    Otherwise it reads the whole file twice more, on the thread that draws.
    """
    return re.sub(
        r'(?s)\(\) => \{(\s*"use strict";var Plotly=\()\(\)=>(.*\})(\)\);\s*)\Z',
        r"(function(){\1function()\2)\3",
        plotly_js().read_text(encoding="utf-8"),
        count=1,
    )


def math_font() -> Path:
    return _package_folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"


def text_font(style: str) -> Path:
    """The app's own text face, "Upright" or "Italic", so that an export's lines break alike."""
    return next((_package_folder("streamlit") / "static").rglob(f"SourceSansVF-{style}*.woff2"))


def fonts() -> dict[str, Path]:
    return {"math": math_font(), "upright": text_font("Upright"), "italic": text_font("Italic")}


def font_faces(address: Callable[[str, Path], str]) -> str:
    """CSS, with the address that is given for each font's name and file."""
    faces = Template((STATIC.parent / "fonts.css").read_text(encoding="utf-8"))
    return faces.substitute({name: address(name, path) for name, path in fonts().items()})


def modules_of(script: Path) -> list[Path]:
    """The script and all that it imports."""
    found = [script]
    for each in found:
        # The semicolon leaves out the types that comments import.
        for name in re.findall(r'from "(\.[\w./-]+)";', each.read_text(encoding="utf-8")):
            if (imported := Path(os.path.normpath(each.parent / name))) not in found:
                found.append(imported)
    return found
