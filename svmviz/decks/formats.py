"""The formats that a lesson or a lecture is exported in, and the choices that each one has."""

from typing import Literal, NamedTuple


class LectureFormat(NamedTuple):
    holds: Literal["deck", "picture", "animation"]
    writer: str  # as module:function
    choices: tuple[str, ...]  # those that make a difference to it


_SLIDES, _FIGURE = "svmviz.export.slides.", "svmviz.decks.one_figure:"
_OF_A_DECK = ("title", "theme", "is_grey", "has_numbers")
_OF_A_PICTURE = ("theme", "is_grey", "resolution", "stop", "figure")
_OF_AN_ANIMATION = (*_OF_A_PICTURE, "slider")

LECTURE_FORMATS = {
    "pptx": LectureFormat("deck", f"{_SLIDES}powerpoint:write_pptx", (*_OF_A_DECK, "has_video")),
    "pdf": LectureFormat("deck", f"{_SLIDES}web:write_pdf", (*_OF_A_DECK, "pages")),
    "tex": LectureFormat("deck", f"{_SLIDES}beamer:write_beamer", (*_OF_A_DECK, "pages")),
    "html": LectureFormat("deck", f"{_SLIDES}web:write_html", (*_OF_A_DECK, "has_video")),
    "svg": LectureFormat("picture", f"{_FIGURE}write_picture", _OF_A_PICTURE),
    "png": LectureFormat("picture", f"{_FIGURE}write_picture", _OF_A_PICTURE),
    "mp4": LectureFormat("animation", f"{_FIGURE}write_animation", _OF_AN_ANIMATION),
    "gif": LectureFormat("animation", f"{_FIGURE}write_animation", _OF_AN_ANIMATION),
}
HANDOUT_WRITER = f"{_SLIDES}handout:write_handout"
