"""The player as one HTML file that needs nothing else."""

import base64
import gzip
import html
import json
from collections.abc import Iterator
from pathlib import Path
from string import Template

from svmviz.content import text
from svmviz.export.options import Options
from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.figures.theme import THEMES
from svmviz.player.assets import lab_assets
from svmviz.player.files import STATIC, STYLES, font_faces, modules_of, plotly_script
from svmviz.player.notices import player_notices
from svmviz.player.protocol import Json, Reply, packed

BATCH_SIZE = 32  # frames that are compressed, and opened, together
_HEAD = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _modules(*names: str) -> dict[str, str]:
    """Modules and all that they import. One loaded from a data: address has no "./" to go by."""
    sources = {path.name: path.read_bytes() for name in names for path in modules_of(STATIC / name)}
    return {
        f"svmviz/{name}": _address("text/javascript", source.replace(b'from "./', b'from "svmviz/'))
        for name, source in sources.items()
    }


def embedded_fonts() -> str:
    return font_faces(lambda _, path: _address(f"font/{path.suffix[1:]}", path.read_bytes()))


def empty_page(module: str, options: Options, *imported_later: str) -> str:
    """The code, styles and fonts. `module` is the file in player/static that starts the player.

    It may import the other files by a computed name, as "svmviz/NAME".
    """
    return _HEAD.substitute(
        language=options.language,
        title=html.escape(options.title or text("export.untitled", options.language)),
        no_script=html.escape(text("export.no_script", options.language)),
        paper=THEMES[options.theme].paper,
        notices=player_notices().replace("--", "- -"),
        fonts=embedded_fonts(),
        styles="".join(path.read_text(encoding="utf-8") for path in STYLES),
        plotly=plotly_script(),
        modules=json.dumps({"imports": _modules(module, *imported_later)}),
        module=module,
    )


def first_reply(plan_frames: PlanFrames) -> Reply:
    assets = lab_assets(plan_frames.plan.look)
    static_data = plan_frames.static_data()
    return Reply(assets=assets, static_data=static_data, templates=plan_frames.markup.templates)


def _embedded(attributes: str, content: Json | Reply) -> str:
    """In base64, nothing that a user wrote can end the element."""
    encoded = base64.b64encode(gzip.compress(packed(content), 6, mtime=0)).decode()
    return f'<script type="application/gzip" {attributes}>{encoded}</script>\n'


def html_parts(plan: Plan) -> Iterator[tuple[str, float]]:
    """The file a piece at a time, each with the share that is then done."""
    plan_frames = PlanFrames(plan)
    yield empty_page("standalone.js", plan.options), 0
    yield _embedded("data-reply", first_reply(plan_frames)), 0
    kept, markup = plan.frames, plan_frames.markup
    for start in range(0, len(kept), BATCH_SIZE):
        shown = kept[start : start + BATCH_SIZE]
        # A step's early phases show the model of the step before, even one that was left out.
        held = sorted({*shown, *(k - 1 for k in shown if 0 < k < plan_frames.builder.closing)})
        frames = {str(k): plan_frames.builder.frame(k, markup) for k in held}
        attributes = f'data-reel="{shown[0]}" data-frames="{held}"'
        batch = _embedded(attributes, {"frames": frames, "templates": markup.templates})
        yield batch, (start + len(shown)) / len(kept)


def write_html(plan: Plan, path: Path) -> Iterator[float]:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for part, share in html_parts(plan):
            file.write(part)
            yield share
