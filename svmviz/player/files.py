"""Where the player's code, styles and fonts are."""

from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).parent / "static"
STYLES = [
    STATIC / f"{name}.css"
    for name in ("player", "lesson", "lab", "export", "paper", "drive", "settings", "present")
]


def _package_folder(package: str) -> Path:
    spec = find_spec(package)  # importing ziamath would take a third of a second
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent


PLOTLY_JS = _package_folder("plotly") / "package_data" / "plotly.min.js"
MATH_FONT = _package_folder("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"


def text_font(style: str) -> Path:
    """The app's own text face, "Upright" or "Italic", so that an export's lines break alike."""
    return next((_package_folder("streamlit") / "static").rglob(f"SourceSansVF-{style}*.woff2"))
